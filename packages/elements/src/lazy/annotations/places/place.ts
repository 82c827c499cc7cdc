import type { Anchor } from "@threadline/domain";
import { idOf, markedAround } from "../marked.ts";
import { describeQuote } from "../text/describe-quote.ts";
import { boundsOf, setBounds, spanOf, textOf } from "../text/page-text.ts";
import { trimmed } from "../text/plain-text.ts";

/** An anchor, and what it stands for on the page. */
export interface Place {
  anchor: Anchor;
  target: Range | Element;
}

export function placeOfRange(content: Element, range: Range): Place | undefined {
  const whole = withoutBlankEnds(content, range);
  if (!whole) return undefined;
  const marked = markedAround(content, whole.commonAncestorContainer);
  const page = textOf(marked ?? content);
  const anchor = describeQuote(page.text, spanOf(page, whole));
  const start = anchor?.start ?? 0;
  const bounds = anchor && boundsOf(page, { start, end: start + anchor.quote.length });
  return (
    bounds && { anchor: { ...anchor, ...(marked && { id: idOf(marked) }) }, target: setBounds(new Range(), bounds) }
  );
}

export function placeOfElement(marked: Element): Place {
  return { anchor: { kind: "element", id: idOf(marked) }, target: marked };
}

export function placeOfPoint(marked: Element, point: { x: number; y: number }): Place {
  const [x = 0, y = 0] = [point.x, point.y].map((each) => Math.round(Math.min(Math.max(each, 0), 1) * 1e5) / 1e5);
  return { anchor: { kind: "point", id: idOf(marked), x, y }, target: marked };
}

/** A triple click selects up to the start of the next block, which would lose the id of the one that is meant. */
function withoutBlankEnds(content: Element, range: Range): Range | undefined {
  if (range.startContainer === range.endContainer) return range;
  const page = textOf(content);
  const span = trimmed(page.text, spanOf(page, range));
  const bounds = span.start < span.end ? boundsOf(page, span) : undefined;
  return bounds && setBounds(new Range(), bounds);
}
