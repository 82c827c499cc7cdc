export interface Span {
  start: number;
  end: number;
}

const UNSPACED = "\\u3001-\\u30ff\\u3400-\\u9fff\\uff01-\\uff60";
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, "g");
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`);
const SPACED_LETTER =
  /^(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}]/u;
const BLANK = /[\s\0\u00ad\u200b]/;

/** Text as it is compared. Each run of spaces is one, and Chinese and Japanese have none where a line was broken. */
export function plain(text: string): string {
  return text
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/[\s\0]{2,}|[^\S ]|\0/g, " ")
    .replace(SPACE_IN_UNSPACED, "")
    .toWellFormed();
}

/** What `plain` would leave of a space between two texts. */
export function spaceBetween(before: string, after: string): string {
  return IS_UNSPACED.test(before.slice(-1)) && IS_UNSPACED.test(after.charAt(0)) ? "" : " ";
}

/** Where the character at an offset of one text is in another, which differs from it only in its spaces. */
export function sameOffset(from: string, offset: number, to: string): number {
  let count = 0;
  for (let at = 0; at < offset; at++) if (!BLANK.test(from.charAt(at))) count++;
  for (let at = 0; at < to.length; at++) if (!BLANK.test(to.charAt(at)) && count-- === 0) return at;
  return to.length;
}

export function occurrences(text: string, part: string): number[] {
  const found: number[] = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}

export function isOneWord(before: string, after: string): boolean {
  return SPACED_LETTER.test(before.slice(-1)) && SPACED_LETTER.test(after.charAt(0));
}

/** Narrows a span so that it has no half of a surrogate pair. */
export function wholeCharacters(text: string, { start, end }: Span): Span {
  const splits = (at: number): number => Number((text.codePointAt(at - 1) ?? 0) > 0xffff);
  return { start: start + splits(start), end: end - splits(end) };
}

export function trimmed(text: string, { start, end }: Span): Span {
  return { start: start + Number(text[start] === " "), end: end - Number(text[end - 1] === " ") };
}
