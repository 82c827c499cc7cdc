import search from "approx-string-match";
import { occurrences, type Span, trimmed, wholeCharacters } from "./plain-text.ts";
import type { TextIndex } from "./text-index.ts";

export type Passage = Record<"quote" | "prefix" | "suffix", string>;

/** In a shorter quote, any edit changes what it says. */
const EDITABLE_LENGTH = 24;
const EDITED_SHARE = 0.2;

/** The places, of up to twice the quote's length, that have its prefix before and its suffix after. */
export function gapsBetween({ text, find }: TextIndex, { quote, prefix, suffix }: Passage): Span[] {
  const reach = quote.length * 2;
  if (!prefix && !suffix) return text.length <= reach ? [{ start: 0, end: text.length }] : [];
  if (!prefix) return find(suffix).map((end) => ({ start: Math.max(end - reach, 0), end }));
  return find(prefix).flatMap((at) => {
    const start = at + prefix.length;
    if (!suffix) return { start, end: Math.min(start + reach, text.length) };
    const lengths = occurrences(text.slice(start, start + reach + suffix.length), suffix);
    return lengths.map((length) => trimmed(text, { start, end: start + length }));
  });
}

/** A long quote after small edits. Both of its sides must be as they were, or it could be the next item of a list. */
export function findEdited(text: string, { quote, prefix, suffix }: Passage, gaps: Span[]): Span | undefined {
  const [gap] = gaps;
  if (!gap || gaps.length > 1 || quote.length < EDITABLE_LENGTH) return undefined;
  const allowed = Math.floor(quote.length * EDITED_SHARE);
  const match = search(text.slice(gap.start, gap.end), quote, allowed).at(-1);
  if (!match) return undefined;
  const [start, end] = [gap.start + match.start, gap.start + match.end];
  // The words are all there, and what is new is beside them.
  if (match.errors === 0) return { start, end };
  const span = { start: prefix ? gap.start : start, end: suffix ? gap.end : end };
  const beside = span.end - span.start - (end - start);
  return match.errors + beside <= allowed ? trimmed(text, wholeCharacters(text, span)) : undefined;
}
