import type { LitElement } from "lit";
import { isField } from "../common/keys.ts";

const VIEWS = "threadline-thread-view, threadline-comment, threadline-github-links";
const ANCHORS = "threadline-comment, .fold, .event, .mirrored";

/** Resolves when the views inside have rendered too, and before the browser paints or scrolls. */
export async function rendered(host: LitElement): Promise<void> {
  for (let waiting = [host]; waiting.length > 0; ) {
    await Promise.all(waiting.map((each) => each.updateComplete));
    const views = host.renderRoot.querySelectorAll<LitElement>(VIEWS);
    waiting = [host, ...views].filter((each) => each.isUpdatePending);
  }
}

/**
 * Call this before a render. It keeps the open editor, or else the first thing on screen, where it is. Browsers do so
 * only in part: not at the very top, and not all of them.
 */
export async function holdStill(host: LitElement): Promise<void> {
  const { top, bottom } = windowOnto(host);
  const isOnScreen = (element: Element): boolean => {
    const box = element.getBoundingClientRect();
    return box.bottom > top && box.top < bottom;
  };
  const typedIn = host.shadowRoot?.activeElement;
  const all = [...host.renderRoot.querySelectorAll(ANCHORS)];
  const first = firstIndex(all, (element) => element.getBoundingClientRect().bottom > top);
  // The first may be the very one that goes.
  const anchors = [...(typedIn && isField(typedIn) ? [typedIn] : []), ...all.slice(first, first + 3)].filter(
    isOnScreen,
  );
  const before = anchors.map((anchor) => anchor.getBoundingClientRect().top);
  await rendered(host);
  const index = anchors.findIndex((anchor) => anchor.isConnected);
  const moved = (anchors[index]?.getBoundingClientRect().top ?? 0) - (before[index] ?? 0);
  if (Math.abs(moved) >= 1) scrollerOf(host)?.scrollBy({ top: moved, behavior: "instant" });
}

/** In the middle, unless it is too long for that to show its top. */
export function scrollTo(element: Element): void {
  const { top, bottom } = windowOnto(element);
  const isLong = element.getBoundingClientRect().height > (bottom - top) * 0.6;
  element.scrollIntoView({ block: isLong ? "start" : "center", behavior: "instant" });
}

export function isInView(element: Element, part: "top" | "whole"): boolean {
  const { top, bottom } = windowOnto(element);
  const box = element.getBoundingClientRect();
  return box.top >= top - 1 && (part === "top" ? box.top < bottom : box.bottom <= bottom);
}

/** The part of the window through which an element can be seen. */
function windowOnto(element: Element): { top: number; bottom: number } {
  const scroller = scrollerOf(element);
  const box = scroller === document.scrollingElement ? undefined : scroller?.getBoundingClientRect();
  const top = Math.max(box ? box.top + coveredTop(scroller) : 0, coveredTop(document.documentElement));
  return { top, bottom: Math.min(box?.bottom ?? innerHeight, innerHeight) };
}

/** A page says with `scroll-padding` how much its sticky header hides. */
function coveredTop(scroller: Element | null): number {
  return (scroller && Number.parseFloat(getComputedStyle(scroller).scrollPaddingTop)) || 0;
}

export function scrollerOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  if (!parent || parent === document.documentElement) return document.scrollingElement;
  const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflowY) && parent.scrollHeight > parent.clientHeight;
  // The body's overflow is the window's, unless the root has its own.
  const isWindow = parent === document.body && getComputedStyle(document.documentElement).overflowY === "visible";
  return scrolls && !isWindow ? parent : scrollerOf(parent);
}

/** By halves, because there may be thousands and each test measures. */
export function firstIndex<Item>(items: Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}
