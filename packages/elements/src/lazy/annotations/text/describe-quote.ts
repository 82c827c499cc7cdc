import { LIMITS, type TextAnchor } from "@threadline/domain";
import { SHARED, USUAL_CONTEXT } from "./context.ts";
import { occurrences, type Span, trimmed, wholeCharacters } from "./plain-text.ts";

const LONGER_CONTEXTS = [64, 128, LIMITS.quoteContextLength - SHARED.length];

/**
 * The anchor for a span of plain text, or for as much of it as a quote may hold. Each side is long enough to tell it
 * from its lookalikes alone, so that the other may change.
 */
export function describeQuote(text: string, span: Span): TextAnchor | undefined {
  const wanted = trimmed(text, span);
  const cut = { start: wanted.start, end: Math.min(wanted.end, wanted.start + LIMITS.quoteLength) };
  const { start, end } = trimmed(text, wholeCharacters(text, cut));
  if (start >= end) return undefined;

  const quote = text.slice(start, end);
  const isUnique = (part: string): boolean => occurrences(text, part.trim()).length === 1;
  const lengths = isUnique(quote) ? [USUAL_CONTEXT, ...LONGER_CONTEXTS] : LONGER_CONTEXTS;
  const side = (spanOf: (length: number) => Span): string => {
    const choices = lengths
      .map((length) => wholeCharacters(text, spanOf(length)))
      .map((each) => text.slice(each.start, each.end));
    return choices.find(isUnique) ?? (choices.at(-1) as string);
  };
  const prefix = side((length) => ({ start: Math.max(start - length, 0), end: start }));
  const suffix = side((length) => ({ start: end, end: end + length }));
  return {
    kind: "text",
    quote,
    prefix: isUnique(prefix + quote) ? prefix : SHARED + prefix,
    suffix: isUnique(quote + suffix) ? suffix : suffix + SHARED,
    start,
  };
}
