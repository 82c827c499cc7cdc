import type { Place } from "../places/place.ts";
import { boxOf, clippersOf, holderOf, isCovered, isCutOff, isInBox, middleOf, windowBox } from "./sight.ts";

/** Scrolls whatever the place is in, unless it can be seen already. `room` is the part of the window that is free. */
export function scrollToPlace(place: Place, room = windowBox()): void {
  const holder = holderOf(place.target);
  const point = (): { x: number; y: number } => {
    const box = place.target instanceof Range ? (place.target.getClientRects()[0] ?? boxOf(place)) : boxOf(place);
    return middleOf(new DOMRect(box.x, box.y, box.width, Math.min(box.height, room.height / 2)));
  };
  const isSeen = (): boolean =>
    isInBox(point(), room, -16) && !isCutOff(holder, point()) && !isCovered(holder, point());

  for (const scroller of [...clippersOf(holder), undefined]) {
    if (isSeen()) return;
    if (scroller && !/auto|scroll/.test(getComputedStyle(scroller).overflow)) continue;
    const box = scroller?.getBoundingClientRect() ?? room;
    const scale = scroller instanceof HTMLElement ? box.width / scroller.offsetWidth : 1;
    // Sticky columns are at the start, and on a phone they may reach past the middle.
    const across = scroller?.matches(":dir(rtl)") ? 0.3 : 0.7;
    const { x, y } = point();
    const [left, top] = [x - box.x - box.width * across, y - middleOf(box).y];
    (scroller ?? window).scrollBy({ left: left / scale, top: top / scale, behavior: "instant" });
  }
}
