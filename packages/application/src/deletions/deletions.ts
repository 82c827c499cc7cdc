import { hashKey } from "../storage/keys.ts";
import type { Reader } from "../storage/reader.ts";
import type { Write } from "../writer/write.ts";
import { deletions } from "./tables.ts";

const MANY_LISTS = 20;

export type Deletable = [
  kind: "comment" | "reaction" | "follow" | "group" | "accessList" | "githubLink" | "resource",
  ...id: string[],
];

export function noteDeletion(tx: Write, deleted: Deletable, subject?: string): void {
  tx.put(deletions, { key: keyOf(deleted), subject });
}

/** Says of each list whether anything in it has been deleted. */
export async function anyDeleted(rows: Reader, lists: Deletable[][]): Promise<boolean[]> {
  // A first import meets none, and looking up each key would be much of its work.
  const canSkip =
    lists.length > MANY_LISTS && (await rows.find(deletions, {}, { fields: ["key"], limit: 1 })).length === 0;
  if (canSkip) return lists.map(() => false);
  const keys = lists.map((list) => list.map(keyOf));
  const found = await rows.getAll([...new Set(keys.flat())].map((key) => deletions.byKey({ key })));
  const deleted = new Set(found.map(({ key }) => key));
  return keys.map((some) => some.some((key) => deleted.has(key)));
}

function keyOf(deletable: Deletable): string {
  return hashKey(JSON.stringify(deletable));
}
