import { idOf } from "../marked.ts";
import type { Place } from "../places/place.ts";
import { Covers } from "./covers.ts";
import { frameOf, type Point } from "./frame.ts";
import { boxOf, isCutOff, isInBox, middleOf, windowBox } from "./sight.ts";

/** A badge, a pin or an outline. */
export type Mark = HTMLElement & { place: Place };

/** The side of the element that marks are laid out in, which makes its frame a measure. */
export const ORIGIN_SIZE = 100;
/** The browser scrolls the page ahead of scripts, so what is just off screen must be ready. */
const AHEAD = 300;
const INSET = 6;

const laid = new WeakMap<Mark, string>();

/** Puts each mark on its place, or hides it. Says whether another frame is needed. */
export function layMarks(origin: HTMLElement): boolean {
  const covers = new Covers();
  const marks = covers.inTurn([...origin.children] as Mark[]);
  if (marks.length === 0) return false;
  const fromWindow = new DOMMatrix().scale(ORIGIN_SIZE).multiply(frameOf(origin).inverse());
  // All is measured before any is moved, so that the browser lays the page out once.
  const styles = marks.map((mark) => styleOf(mark, fromWindow, covers));
  let hasMoved = false;
  for (const [index, mark] of marks.entries()) {
    const style = styles[index] as string;
    if (laid.get(mark) === style) continue;
    laid.set(mark, style);
    mark.style.cssText = style;
    hasMoved = true;
  }
  return hasMoved || covers.isBehind;
}

function styleOf(mark: Mark, fromWindow: DOMMatrix, covers: Covers): string {
  const { place, classList } = mark;
  const element = place.target as Element;
  // A virtual list reuses its elements for other rows.
  if (idOf(element) !== place.anchor.id) return "";
  const [box, screen] = [element.getBoundingClientRect(), windowBox()];
  if (box.bottom < -AHEAD || box.top > screen.bottom + AHEAD || box.width + box.height === 0) return "";
  const isSeen = (...points: Point[]): boolean =>
    !points.some((point) => isCutOff(element, point)) && !covers.has(mark, element, points);
  const isShown = (point: Point): boolean => isInBox(point, screen, AHEAD) && isSeen(point);
  const at = (point: Point): string => {
    const { x, y } = fromWindow.transformPoint(point);
    return `display:grid;left:${x.toFixed(1)}px;top:${y.toFixed(1)}px;`;
  };

  if (place.anchor.kind === "point") {
    const point = middleOf(boxOf(place));
    return isShown(point) ? at(point) : "";
  }
  if (classList.contains("outline")) {
    const corners = [
      { x: box.left + INSET, y: box.top + INSET },
      { x: box.right - INSET, y: box.bottom - INSET },
    ];
    const size = fromWindow.transformPoint({ x: box.width, y: box.height, w: 0 });
    return isSeen(...corners) ? `${at({ x: box.x, y: box.y })}width:${size.x}px;height:${size.y}px` : "";
  }
  const [x, inward, shift] = element.matches(":dir(rtl)") ? [box.left, INSET, "0"] : [box.right, -INSET, "-100%"];
  return isShown({ x: x + inward, y: box.top + INSET }) ? `${at({ x, y: box.top })}translate:${shift}` : "";
}
