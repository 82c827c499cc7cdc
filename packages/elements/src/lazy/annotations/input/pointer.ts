import type { Point } from "../geometry/frame.ts";
import { isIn } from "../marked.ts";

const CONTROLS = `a[href], button, input, select, textarea, label, summary, audio[controls], video[controls],
  [role="button"], [role="link"], [role="checkbox"], [role="switch"], [role="tab"], [role="menuitem"], [role="option"]`;
const DRAG_PX = 5;

interface Listeners {
  /** Without a target, the pointer has left. */
  onPoint(target: Element | undefined, point: Point): void;
  /** A click that the host has no use for. */
  onClick(target: Element, point: Point): void;
}

/** It only listens: the host gets each of its events as it would without us. */
export function watchPointer(content: HTMLElement, signal: AbortSignal, { onPoint, onClick }: Listeners): void {
  const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });
  const isOurs = (event: Event): boolean =>
    event.composedPath().some((each) => (each as Element).localName === "threadline-annotation-layer");
  const targetOf = (event: Event): Element | undefined =>
    event.composedPath().find((each): each is Element => each instanceof Element && isIn(content, each));
  let pressed: Point = { x: 0, y: 0 };

  const point = (event: PointerEvent): void => {
    if (event.type === "pointerdown") pressed = pointOf(event);
    if (!isOurs(event)) onPoint(targetOf(event), pointOf(event));
  };
  const leave = (event: PointerEvent): void => {
    // A finger leaves as soon as it is lifted, and has yet to reach the badge.
    if (event.pointerType !== "touch") onPoint(undefined, pointOf(event));
  };
  const click = (event: MouseEvent): void => {
    const [target, at] = [targetOf(event), pointOf(event)];
    if (!target || isOurs(event) || event.defaultPrevented || Math.hypot(at.x - pressed.x, at.y - pressed.y) > DRAG_PX)
      return;
    const path = event.composedPath();
    const isControl = path
      .slice(0, path.indexOf(content))
      .some((each) => each instanceof Element && each.matches(CONTROLS));
    if (!isControl) onClick(target, at);
  };
  content.addEventListener("pointerdown", point, { signal, capture: true });
  content.addEventListener("pointermove", point, { signal, capture: true });
  content.addEventListener("pointerleave", leave, { signal });
  // On the window, it comes after the listeners that a framework has at its root.
  addEventListener("click", click, { signal });
}
