import { CHARACTERS, fold, matchesOf, shortened } from "@threadline/domain";

export interface Token {
  kind: "word" | "unspaced" | "symbol" | "joiner" | "break";
  term: string;
  start: number;
  end: number;
}

/** Stands between sentences and blocks, so that no phrase runs over it. */
export const BREAK = "|";

const { spaced, unspaced, symbol } = CHARACTERS;
// A number keeps its points and its thousands, so that 95.0 is not 0.95.
const WITHIN_WORD = String.raw`\u200c|(?<=\d)(?:\.(?=\d)|,(?=\d{3}(?!\d)))`;
// The signs of fetch_context, C++ and .NET. Others, hyphens among them, count as a space.
const JOINER = String.raw`(?<=${spaced})(?:[_.\/\\:@=&]+(?=${spaced})|\+\+?|#)|(?<!\.|${unspaced})[.#](?=${spaced})`;
const SENTENCE_END = String.raw`\n|[.!?;؟۔।](?!\S)|(?<=${unspaced})[,.!?;:、。]`;
// Without its T and Z, a timestamp is a date and a time.
const TIMESTAMP_LETTER = /(?<=\d{4}-\d\d-\d\d)T(?=\d\d:)|(?<=:\d\d(?:\.\d{1,9})?)Z\b/gi;
const TOKEN = new RegExp(
  `(${spaced}+(?:(?:${WITHIN_WORD})${spaced}+)*)|(${unspaced})|([$%]|${symbol})|(${JOINER})|${SENTENCE_END}`,
  "gv",
);

/** Takes a text from `foldKeepingCase`. In unspaced scripts, each character is a token. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of matchesOf(TOKEN, text.replace(TIMESTAMP_LETTER, " "))) {
    const { 0: spelling, index: start } = match;
    const kind = match[1] ? "word" : match[2] ? "unspaced" : match[3] ? "symbol" : match[4] ? "joiner" : "break";
    if (kind === "break" && (tokens.at(-1)?.kind ?? "break") === "break") continue;
    tokens.push({ kind, term: kind === "break" ? BREAK : termOf(spelling), start, end: start + spelling.length });
  }
  if (tokens.at(-1)?.kind === "break") tokens.pop();
  return tokens;
}

export function termOf(spelling: string): string {
  return shortened(/[,\u200cΣ]/.test(spelling) ? fold(spelling).replaceAll(",", "") : spelling.toLowerCase());
}
