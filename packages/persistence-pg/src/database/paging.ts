import { invalidCursor, type Page, storageProblem } from "@threadline/domain";

interface KeyParts {
  time: string;
  integer: number;
  text: string;
}

type KeyOf<Shape extends readonly (keyof KeyParts)[]> = { [Index in keyof Shape]: KeyParts[Shape[Index]] };

const IS_PART: Record<keyof KeyParts, (part: unknown) => boolean> = {
  time: (part) => typeof part === "string" && /^(?!0000)\d{4}-/.test(part) && new Date(part).toJSON() === part,
  integer: Number.isSafeInteger,
  text: (part) => typeof part === "string" && !storageProblem(part),
};

export function encodeCursor(key: readonly (string | number)[]): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** Callers can send any text as a cursor, so each part is checked before it reaches SQL. */
export function decodeCursor<const Shape extends readonly (keyof KeyParts)[]>(
  cursor: string,
  shape: Shape,
): KeyOf<Shape> {
  let key: unknown;
  try {
    key = JSON.parse(Buffer.from(cursor, "base64url").toString());
  } catch {
    throw invalidCursor();
  }
  if (!Array.isArray(key) || !shape.every((part, index) => IS_PART[part](key[index]))) throw invalidCursor();
  return key as unknown as KeyOf<Shape>;
}

/** Takes up to `limit + 1` rows. The extra one shows that another page follows. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  toItem: (row: Row) => Item,
  keyOf: (row: Row) => readonly (string | number)[],
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(toItem), nextCursor: last && encodeCursor(keyOf(last)) };
}
