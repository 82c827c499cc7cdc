export const presenceStrings = {
  present: (count: number): string => (count === 1 ? "1 person here" : `${count} people here`),
  you: "You",
  typing: (names: string, count: number): string => `${names} ${count === 1 ? "is" : "are"} typing…`,
  manyTyping: "Several people are typing…",
  working: "Working…",
};
