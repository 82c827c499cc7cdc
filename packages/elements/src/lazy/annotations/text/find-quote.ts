import type { TextAnchor } from "@threadline/domain";
import { SHARED, USUAL_CONTEXT } from "./context.ts";
import { findEdited, gapsBetween, type Passage } from "./edited-quote.ts";
import { isOneWord, plain, type Span } from "./plain-text.ts";
import type { TextIndex } from "./text-index.ts";

/** A shorter side proves too little alone. */
const TELLING_SIDE = 16;
/** A quote this long is not written twice by chance. */
const TELLING_QUOTE = 48;

/** Where an anchor is in plain text. It gives nothing if more than one place fits, or if none clearly does. */
export function findQuote(index: TextIndex, anchor: TextAnchor): Span | undefined {
  const { prefix: rawPrefix = "", suffix: rawSuffix = "", start } = anchor;
  const [quote = "", prefix = "", suffix = ""] = [anchor.quote, rawPrefix, rawSuffix].map((each) => plain(each).trim());
  if (!quote) return undefined;
  const passage = { quote, prefix, suffix };
  const { hasQuote, hasPrefix, hasSuffix, afterPrefix, beforeSuffix } = searchesOf(index, anchor, passage);
  const fits = (at: number): boolean => hasQuote(at) && hasPrefix(at) && hasSuffix(at);
  const only = ([at, ...others]: number[]): Span | undefined =>
    at === undefined || others.length > 0 ? undefined : { start: at, end: at + quote.length };

  if (start !== undefined && (prefix || suffix) && fits(start)) return only([start]);
  const [isPrefixShared, isSuffixShared] = [rawPrefix.startsWith(SHARED), rawSuffix.endsWith(SHARED)];
  // Only its place told it from its twin.
  if (start !== undefined && isPrefixShared && isSuffixShared) return undefined;

  const anywhere = (): number[] => index.find(quote).filter(hasQuote);
  const whole = (prefix.length > suffix.length ? afterPrefix() : suffix ? beforeSuffix() : anywhere()).filter(fits);
  if (whole.length > 0) return only(whole);
  if (!prefix && !suffix && start === undefined) return undefined;

  const gaps = gapsBetween(index, passage);
  const edited = findEdited(index.text, passage, gaps);
  if (edited) return edited;

  const byOneSide = [
    ...(prefix.length >= TELLING_SIDE && !isPrefixShared ? afterPrefix() : []),
    ...(suffix.length >= TELLING_SIDE && !isSuffixShared ? beforeSuffix() : []),
  ];
  // Where its sides have closed up, the same words beside one of them are its neighbour.
  const isTakenOut = gaps.some((gap) => gap.end <= gap.start);
  // A side that has been written again elsewhere no longer says which place is meant.
  const isRepeated = (at: number): boolean => index.find(hasPrefix(at) ? prefix : suffix).length > 1;
  const [first] = byOneSide;
  if (first !== undefined && !isTakenOut && !isRepeated(first)) return only(byOneSide);

  const hadLookalikes = Math.max(rawPrefix.length, rawSuffix.length) > USUAL_CONTEXT;
  // Its surroundings are still there with other words between them, so the same words elsewhere are a lookalike.
  const isRewritten = gaps.some((gap) => gap.end > gap.start);
  return quote.length >= TELLING_QUOTE && !hadLookalikes && !isRewritten ? only(anywhere()) : undefined;
}

interface Searches extends Record<"hasQuote" | "hasPrefix" | "hasSuffix", (at: number) => boolean> {
  afterPrefix(): number[];
  beforeSuffix(): number[];
}

/** Each is about where the quote starts. A space between the quote and a side may come and go. */
function searchesOf({ text, find }: TextIndex, anchor: TextAnchor, { quote, prefix, suffix }: Passage): Searches {
  const forward = (at: number): number => at + Number(text[at] === " ");
  const back = (at: number): number => at - Number(text[at - 1] === " ");
  const mayStartInWord = isOneWord(anchor.prefix ?? "", anchor.quote);
  const mayEndInWord = isOneWord(anchor.quote, anchor.suffix ?? "");
  const hasQuote = (at: number): boolean =>
    at >= 0 &&
    text.startsWith(quote, at) &&
    (mayStartInWord || !isOneWord(text.charAt(at - 1), quote)) &&
    (mayEndInWord || !isOneWord(quote, text.charAt(at + quote.length)));
  return {
    hasQuote,
    hasPrefix: (at) => text.endsWith(prefix, back(at)),
    hasSuffix: (at) => text.startsWith(suffix, forward(at + quote.length)),
    afterPrefix: () =>
      find(prefix)
        .map((at) => forward(at + prefix.length))
        .filter(hasQuote),
    beforeSuffix: () =>
      find(suffix)
        .map((at) => back(at) - quote.length)
        .filter(hasQuote),
  };
}
