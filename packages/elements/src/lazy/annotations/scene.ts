import type { Comment } from "@threadline/client";
import { type Anchor, anchorKey } from "@threadline/domain";
import type { AnchorsState, Placement, Unsent } from "@threadline/store";
import type { Point } from "./geometry/frame.ts";
import { boxOf, holderOf, isInBox, middleOf, PIN_RADIUS } from "./geometry/sight.ts";
import type { Place } from "./places/place.ts";
import type { Found } from "./places/placer.ts";

/** A thread, or one that is on its way to the server. */
export interface Item {
  id: string;
  anchor: Anchor;
  /** Of its anchor. */
  key: string;
  comment?: Comment;
  replyCount: number;
  unsent?: Unsent;
}

export type PlacedItem = Item & Place;

/** `visitor` is a thread that is shown only while it is open, such as a resolved one. */
export function itemsOf({ threads, unsent, error }: AnchorsState, visitor: Comment | undefined): Item[] {
  const visiting =
    visitor && !error && !threads.some(({ comment }) => comment.id === visitor.id)
      ? [{ comment: visitor, replyCount: 0 }]
      : [];
  return [
    ...[...threads, ...visiting].map((thread) => ({ ...thread, id: thread.comment.id, anchor: thread.comment.anchor })),
    ...unsent.map((each) => ({ unsent: each, id: each.idempotencyKey, anchor: each.anchor, replyCount: 0 })),
  ].flatMap(({ anchor, ...item }) => (anchor ? { ...item, anchor, key: anchorKey(anchor) } : []));
}

/** In the document's order. */
export function placedOf(items: Item[], found: ReadonlyMap<string, Found>): PlacedItem[] {
  const placed = items.flatMap((item) => {
    const place = found.get(item.key);
    return place?.state === "placed" && place.target ? { ...item, target: place.target, order: place.order } : [];
  });
  return placed.sort((a, b) => a.order - b.order);
}

export function placementsOf(items: Item[], found: ReadonlyMap<string, Found>): Map<string, Placement> {
  const placements = new Map<string, Placement>();
  for (const { id, key } of items) {
    const place = found.get(key);
    if (place)
      placements.set(id, place.state === "placed" ? { state: "placed", order: place.order } : { state: place.state });
  }
  return placements;
}

/** The threads whose text is under the pointer. The shortest is first, since it can be reached nowhere else. */
export function quotesAt<Each extends Place>(placed: Each[], under: Element, point: Point): Each[] {
  const isHit = (range: Range): boolean =>
    (under.contains(holderOf(range)) ||
      (range.commonAncestorContainer.contains(under) && range.intersectsNode(under))) &&
    [...range.getClientRects()].some((box) => isInBox(point, box));
  return placed
    .filter(({ target }) => target instanceof Range && isHit(target))
    .sort((a, b) => String(a.target).length - String(b.target).length);
}

/** A pin, and those that it covers. */
export function pinsAt(placed: PlacedItem[], pin: PlacedItem): PlacedItem[] {
  const box = boxOf(pin);
  const isNear = (other: PlacedItem): boolean =>
    other.id !== pin.id &&
    other.anchor.kind === "point" &&
    other.target === pin.target &&
    isInBox(middleOf(boxOf(other)), box, PIN_RADIUS);
  return [pin, ...placed.filter(isNear)];
}
