export const annotationStrings = {
  openThreads: (count: number): string => (count === 1 ? "1 open thread" : `${count} open threads`),
  threadNumber: (number: number, count: number): string => `${number} of ${count}`,
  previousThread: "Previous thread",
  nextThread: "Next thread",
  closeThread: "Close",
  newThread: "New thread",
  continueDraft: "Continue your draft",
  placeNotShown: "What this is about is not shown.",
  choosePlace: "Choose what to comment on",
  chooseHint: "Up and down: passages. Left and right: words, with Shift for more. Enter comments.",
  pinHint: "Arrows move the pin. Enter comments.",
};
