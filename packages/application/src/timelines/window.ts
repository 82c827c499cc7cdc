import { comparePositions, type Position } from "@threadline/domain";
import { countThatFit, PAGE_BYTES } from "../page-bytes.ts";
import { decodeCursor, encodeCursor } from "../paging.ts";

export interface Placed<Item> extends Position {
  item: Item;
}

/** Up to `limit` things beyond `from`, or from the matching end, nearest first. */
export interface Scan {
  direction: "forward" | "backward";
  from?: Position;
  limit: number;
}

export interface WindowRequest {
  limit: number;
  cursor?: string;
  from?: "start" | "end";
  around?: Position;
}

/** A part of a list that pages both ways, oldest first. */
export interface Window<Item> {
  items: Item[];
  previousCursor?: string;
  nextCursor?: string;
}

export type Scanner<Item> = (scan: Scan) => Promise<Placed<Item>[]>;

export async function readWindow<Item>(scanner: Scanner<Item>, request: WindowRequest): Promise<Window<Item>> {
  const { limit, cursor, around } = request;
  if (cursor === undefined && around) return readAround(scanner, around, limit);

  const start = cursor === undefined ? undefined : decodeStart(cursor);
  const direction = start?.direction ?? (request.from === "end" ? "backward" : "forward");
  const found = await scanner({ direction, from: start?.from, limit: limit + 1 });
  const placed = found.slice(0, countThatFit(found.slice(0, limit)));
  const hasMore = found.length > placed.length;
  return direction === "forward"
    ? windowOf(placed, start !== undefined, hasMore)
    : windowOf(placed.reverse(), hasMore, start !== undefined);
}

async function readAround<Item>(scanner: Scanner<Item>, centre: Position, limit: number): Promise<Window<Item>> {
  const [earlier, later] = await Promise.all([
    scanner({ direction: "backward", from: centre, limit: limit + 1 }),
    scanner({ direction: "forward", from: { at: centre.at, seq: centre.seq - 1 }, limit: limit + 1 }),
  ]);
  const fitBefore = countThatFit(earlier, PAGE_BYTES / 2);
  const fitAfter = countThatFit(later, PAGE_BYTES / 2);
  // Half on each side, and what one side lacks goes to the other.
  const before = Math.min(fitBefore, Math.max(Math.floor(limit / 2), limit - fitAfter));
  const after = Math.min(fitAfter, limit - before);
  const placed = [...earlier.slice(0, before).reverse(), ...later.slice(0, after)];
  return windowOf(placed, earlier.length > before, later.length > after);
}

export function windowOf<Item>(placed: Placed<Item>[], hasPrevious: boolean, hasNext: boolean): Window<Item> {
  const [first, last] = [placed[0], placed.at(-1)];
  return {
    items: placed.map(({ item }) => item),
    previousCursor: first && hasPrevious ? encodeCursor([-1, first.at, first.seq]) : undefined,
    nextCursor: last && hasNext ? encodeCursor([1, last.at, last.seq]) : undefined,
  };
}

function decodeStart(cursor: string): Omit<Scan, "limit"> {
  const [step, at, seq] = decodeCursor(cursor, ["integer", "time", "integer"]);
  return { direction: step < 0 ? "backward" : "forward", from: { at, seq } };
}

/** Scans a list that is all in memory. */
export function scanned<Item>(placed: Placed<Item>[], { direction, from, limit }: Scan): Placed<Item>[] {
  const sign = direction === "forward" ? 1 : -1;
  return placed
    .filter((each) => !from || sign * comparePositions(each, from) > 0)
    .sort((a, b) => sign * comparePositions(a, b))
    .slice(0, limit);
}

/** Makes one list of several. */
export function merged<Item>(scanners: Scanner<Item>[]): Scanner<Item> {
  return async (scan) => {
    const found = await Promise.all(scanners.map((scanner) => scanner(scan)));
    return scanned(([] as Placed<Item>[]).concat(...found), scan);
  };
}

export function mapped<From, To>(scanner: Scanner<From>, convert: (item: From) => To): Scanner<To> {
  return async (scan) => (await scanner(scan)).map(({ at, seq, item }) => ({ at, seq, item: convert(item) }));
}
