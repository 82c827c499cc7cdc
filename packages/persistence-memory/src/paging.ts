import { invalidCursor, type Page, type PageRequest } from "@threadline/domain";

export type SortKey = readonly (string | number)[];

export function compareKeys(a: SortKey, b: SortKey): number {
  for (const [index, left] of a.entries()) {
    const right = b[index] ?? "";
    // Text sorts by its UTF-8 bytes, as under PostgreSQL's "C" collation.
    const order = typeof left === "number" ? left - Number(right) : Buffer.from(left).compare(Buffer.from(`${right}`));
    if (order !== 0) return order;
  }
  return 0;
}

/** Keyset paging, so that a row deleted between pages moves no other. */
export function pageOf<Row>(rows: Row[], keyOf: (row: Row) => SortKey, { limit, cursor }: PageRequest): Page<Row> {
  const after = cursor === undefined ? undefined : decodeCursor(cursor);
  const rest = rows
    .filter((row) => !after || compareKeys(keyOf(row), after) > 0)
    .sort((a, b) => compareKeys(keyOf(a), keyOf(b)));
  const items = rest.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: last && rest.length > limit ? encodeCursor(keyOf(last)) : undefined };
}

function encodeCursor(key: SortKey): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

function decodeCursor(cursor: string): SortKey {
  try {
    return [...JSON.parse(Buffer.from(cursor, "base64url").toString())];
  } catch {
    throw invalidCursor();
  }
}
