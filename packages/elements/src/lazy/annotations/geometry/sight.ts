import { elementAt } from "../marked.ts";
import type { Place } from "../places/place.ts";
import { ancestry, frameOf, type Point } from "./frame.ts";

export const PIN_RADIUS = 12;

/** In the window. A pin's has no size. */
export function boxOf({ anchor, target }: Place): DOMRect {
  if (anchor.kind !== "point") return target.getBoundingClientRect();
  const { x, y } = frameOf(target as Element).transformPoint({ x: anchor.x, y: anchor.y });
  return new DOMRect(x, y);
}

export function middleOf({ x, y, width, height }: DOMRect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function holderOf(target: Range | Element): Element {
  return target instanceof Range ? (elementAt(target.startContainer) ?? document.body) : target;
}

export function isInBox({ x, y }: Point, box: DOMRect, margin = 0): boolean {
  return x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
}

export function windowBox(): DOMRect {
  return new DOMRect(0, 0, innerWidth, innerHeight);
}

export function isCutOff(element: Element, point: Point): boolean {
  return clippersOf(element).some((each) => !isInBox(point, each.getBoundingClientRect(), 1));
}

/** Whether a point of an element is under something sticky or fixed. */
export function isCovered(element: Element, point: Point): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  // What we draw is in a shadow root, and so shows here as the element around the content.
  const top = root.elementsFromPoint(point.x, point.y).find((each) => each.localName !== "threadline-annotations");
  for (let each = top; each && !each.contains(element); each = each.parentElement ?? undefined) {
    if (/sticky|fixed/.test(getComputedStyle(each).position)) return true;
  }
  return false;
}

/** What cuts an element off, from the inside out. The window is not among them. */
export function clippersOf(element: Element): Element[] {
  const clippers: Element[] = [];
  for (const each of ancestry(element)) {
    if (each === document.documentElement) break;
    const { overflow, position, display } = getComputedStyle(each);
    // The body's overflow is the window's, unless the root has its own.
    const isWindow = each === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    if (overflow !== "visible" && display !== "contents" && !isWindow) clippers.push(each);
    if (position === "fixed") break;
  }
  return clippers;
}
