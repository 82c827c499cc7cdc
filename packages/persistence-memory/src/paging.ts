import {
  decodeCursor,
  type KeyShape,
  type Page,
  type PageRequest,
  pageOf,
  type SortKey,
} from "@threadline/application";

export interface Order<Row> {
  shape: KeyShape;
  keyOf(row: Row): SortKey;
  descending?: boolean;
}

export function sortedPage<Row, Item>(
  rows: Row[],
  { limit, cursor }: PageRequest,
  { shape, keyOf, descending }: Order<Row>,
  toItem: (row: Row) => Item,
): Page<Item> {
  const sign = descending ? -1 : 1;
  const after = cursor === undefined ? undefined : decodeCursor(cursor, shape);
  const rest = rows
    .filter((row) => !after || sign * compareKeys(keyOf(row), after) > 0)
    .sort((a, b) => sign * compareKeys(keyOf(a), keyOf(b)));
  return structuredClone(pageOf(rest, limit, toItem, keyOf));
}

export function compareKeys(a: SortKey, b: SortKey): number {
  for (const [index, left] of a.entries()) {
    const right = b[index] ?? "";
    // Text sorts by its UTF-8 bytes, as under PostgreSQL's "C" collation.
    const order = typeof left === "number" ? left - Number(right) : Buffer.from(left).compare(Buffer.from(`${right}`));
    if (order !== 0) return order;
  }
  return 0;
}
