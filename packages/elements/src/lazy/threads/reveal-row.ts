import { isInView, scrollerOf, scrollTo } from "../../timeline/scrolling.ts";

const MARGIN_PIXELS = 8;

/** While the document shows the thread's anchor, nothing that holds the document is scrolled away from it. */
export function revealRow(row: Element, isAnchorShown: boolean): void {
  if (isInView(row, "whole")) return;
  const scroller = scrollerOf(row);
  if (!isAnchorShown) scrollTo(row);
  else if (scroller && !scroller.querySelector("threadline-annotations")) {
    const top = row.getBoundingClientRect().top - Math.max(scroller.getBoundingClientRect().top, 0);
    scroller.scrollBy({ top: top - MARGIN_PIXELS, behavior: "instant" });
  }
}

export function isInWindow(row: Element): boolean {
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
