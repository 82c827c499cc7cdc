/** The loaded part of a list that pages both ways, oldest first. An item that is unchanged stays the same object. */
export interface Window<Item> {
  items: Item[];
  previousCursor?: string | undefined;
  nextCursor?: string | undefined;
}

export type Side = "previous" | "next";

export interface Order<Item> {
  keyOf(item: Item): string;
  timeOf(item: Item): string;
}

export interface PageQuery {
  from?: "start" | "end";
  cursor?: string;
  limit?: number;
}

const LARGE_PAGE = 100;
// So much can have come in between what is held and the end, before it is better to start afresh.
const SPARE_PAGES = 3;

export function extended<Item>(held: Window<Item>, more: Window<Item>, side: Side, order: Order<Item>): Window<Item> {
  const added = new Set(more.items.map(order.keyOf));
  const kept = held.items.filter((item) => !added.has(order.keyOf(item)));
  return side === "next"
    ? { ...held, items: [...kept, ...more.items], nextCursor: more.nextCursor }
    : { ...held, items: [...more.items, ...kept], previousCursor: more.previousCursor };
}

/**
 * Leaves it out if its place is beyond what is loaded. Only the log says in which order those of one instant came, so
 * with `isFromLog` one that is there already moves behind the others.
 */
export function withNew<Item>(
  held: Window<Item>,
  item: Item,
  { keyOf, timeOf }: Order<Item>,
  isFromLog: boolean,
): Window<Item> {
  const { items, previousCursor, nextCursor } = held;
  const at = items.findLastIndex((other) => timeOf(other) <= timeOf(item)) + 1;
  const from = items.findIndex((other) => keyOf(other) === keyOf(item));
  if (from >= 0) {
    if (!isFromLog || from >= at - 1) return held;
    return { ...held, items: items.toSpliced(at, 0, items[from] as Item).toSpliced(from, 1) };
  }
  const isBeyond = (nextCursor && at === items.length) || (previousCursor && at === 0 && items.length > 0);
  return isBeyond ? held : { ...held, items: items.toSpliced(at, 0, item) };
}

/** Reads the same part of the list again, from its end backward. Gives nothing if that has moved out of reach. */
export async function reloaded<Item>(
  held: Window<Item>,
  read: (query: PageQuery) => Promise<Window<Item>>,
  order: Order<Item>,
): Promise<Window<Item> | undefined> {
  const [first] = held.items;
  const beyond = held.nextCursor ? await read({ cursor: held.nextCursor, limit: 1 }) : undefined;
  let fresh = await read(beyond?.previousCursor ? { cursor: beyond.previousCursor } : { from: "end" });
  if (!first) return fresh;

  const indexOfFirst = (): number => fresh.items.findIndex((item) => order.keyOf(item) === order.keyOf(first));
  const hasPassedFirst = (): boolean => fresh.items.slice(0, 1).some((top) => order.timeOf(top) < order.timeOf(first));
  while (fresh.previousCursor && indexOfFirst() < 0 && !hasPassedFirst()) {
    if (fresh.items.length > held.items.length + SPARE_PAGES * LARGE_PAGE) return undefined;
    fresh = extended(fresh, await read({ cursor: fresh.previousCursor, limit: LARGE_PAGE }), "previous", order);
  }
  // Or the window would grow by part of a page each time.
  if (!held.previousCursor || indexOfFirst() <= 0) return fresh;
  return { ...fresh, items: fresh.items.slice(indexOfFirst()), previousCursor: held.previousCursor };
}

/** Keeps the held object wherever the fresh one is equal to it, so that views need not render it again. */
export function reusing<Item>(held: Item[], fresh: Item[], { keyOf }: Pick<Order<Item>, "keyOf">): Item[] {
  const known = new Map(held.map((item) => [keyOf(item), item]));
  return fresh.map((item) => sameOr(known.get(keyOf(item)), item));
}

export function sameOr<Value>(held: Value | undefined, fresh: Value): Value {
  return held === fresh || JSON.stringify(held) === JSON.stringify(fresh) ? (held as Value) : fresh;
}
