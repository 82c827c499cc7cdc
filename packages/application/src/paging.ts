import { invalidField, isUuid, parseTime, storageProblem, type ThreadlineError } from "@threadline/domain";
import { countThatFit } from "./page-bytes.ts";

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}

export interface PageRequest {
  limit: number;
  cursor?: string;
}

/** A row's place in a list. A cursor holds one, so a row deleted between pages moves no other. */
export type SortKey = readonly (string | number)[];

interface KeyParts {
  time: string;
  integer: number;
  text: string;
  uuid: string;
}

export type KeyShape = readonly (keyof KeyParts)[];

type KeyOf<Shape extends KeyShape> = { [Index in keyof Shape]: KeyParts[Shape[Index]] };

const IS_PART: Record<keyof KeyParts, (part: unknown) => boolean> = {
  time: (part) => typeof part === "string" && parseTime(part) === part,
  integer: Number.isSafeInteger,
  text: (part) => typeof part === "string" && !storageProblem(part),
  uuid: (part) => typeof part === "string" && isUuid(part),
};

export function encodeCursor(key: SortKey): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** Callers can send any text as a cursor, so each part is checked before it reaches a store. */
export function decodeCursor<const Shape extends KeyShape>(
  cursor: string,
  shape: Shape,
  field = "cursor",
): KeyOf<Shape> {
  let key: unknown;
  try {
    key = JSON.parse(Buffer.from(cursor, "base64url").toString());
  } catch {
    throw invalidCursor(field);
  }
  const fits = Array.isArray(key) && key.length === shape.length && shape.every((part, at) => IS_PART[part](key[at]));
  if (!fits) throw invalidCursor(field);
  return key as KeyOf<Shape>;
}

function invalidCursor(field: string): ThreadlineError {
  return invalidField(field, "is not a cursor that this list gave out; pass it back unchanged, or leave it out");
}

/** Takes the rows from the cursor on. One beyond `limit` shows that another page follows. Large items end a page early. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  toItem: (row: Row) => Item,
  keyOf: (row: Row) => SortKey,
): Page<Item> {
  const items = rows.slice(0, limit).map(toItem);
  const count = countThatFit(items);
  const last = rows.length > count ? rows[count - 1] : undefined;
  return { items: items.slice(0, count), nextCursor: last && encodeCursor(keyOf(last)) };
}
