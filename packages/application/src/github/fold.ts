import { type Claim, MIRROR_TABLES, type MirrorRow, type MirrorTable, ProjectionGuards } from "@threadline/domain";
import type { ItemEffects, MirrorSession } from "./mirror-store.ts";

export interface FoldResult extends ItemEffects {
  rowsWritten: number;
  /** The deleted items and comments that it met, whose text must leave the log. */
  deleted: string[];
  /** The claims that disagreed with another webhook of the same second. */
  conflicts: Claim[];
}

type PerTable<Value> = Record<MirrorTable, Value>;

function perTable<Value>(create: () => Value): PerTable<Value> {
  return Object.fromEntries(MIRROR_TABLES.map((table) => [table, create()])) as PerTable<Value>;
}

/** Merges claims into the rows that they name: load, guard, cascade, and save what changed. */
export async function fold(session: MirrorSession, claims: Claim[]): Promise<FoldResult> {
  const rows = perTable(() => new Map<string, MirrorRow>());
  const dirty = perTable(() => new Set<MirrorRow>());
  const item = (id: string): MirrorRow<"items"> => rows.items.get(id) as MirrorRow<"items">;
  const touched = new Set<string>();
  const conflicts: Claim[] = [];

  async function load(table: MirrorTable, ids: Iterable<string>): Promise<void> {
    const missing = [...ids].filter((id) => !rows[table].has(id));
    if (missing.length === 0) return;
    for (const id of missing) rows[table].set(id, { id, fields: {} });
    for (const row of await session.load(table, missing)) rows[table].set(row.id, row);
  }

  function merge(claim: Claim): void {
    const row = rows[claim.table].get(claim.id) as MirrorRow;
    const wasOn = claim.table === "comments" ? (row as MirrorRow<"comments">).fields.item : undefined;
    const { changed, conflicted } = ProjectionGuards.merge(row, claim);
    if (conflicted) conflicts.push(claim);
    if (!changed) return;
    dirty[claim.table].add(row);
    const on = claim.table === "items" ? claim.id : claim.table === "comments" && (claim.fields.item ?? wasOn);
    if (on) touched.add(on);
  }

  async function remove(table: "items" | "comments", ids: string[]): Promise<void> {
    await load(table, ids);
    for (const id of ids) merge({ table, id, fields: { deleted: true } });
  }

  /** Where an item lives now, after any transfers. */
  async function successorOf(start: string): Promise<string | undefined> {
    const passed = new Set<string>();
    for (let id: string | undefined = start; id && !passed.has(id); id = item(id).fields.transferredTo) {
      passed.add(id);
      await load("items", [id]);
      if (!ProjectionGuards.isTombstone(item(id))) return id;
    }
    return undefined;
  }

  const named = perTable(() => new Set<string>());
  for (const claim of claims) {
    named[claim.table].add(claim.id);
    if (claim.table === "comments" && claim.fields.item) named.items.add(claim.fields.item);
  }
  for (const table of MIRROR_TABLES) await load(table, named[table]);
  claims.forEach(merge);

  // Deleting an item also deletes the items that it was transferred from. The loop visits those that it adds.
  for (const { id } of dirty.items) {
    const { deleted, transferredFrom = [] } = item(id).fields;
    if (deleted) await remove("items", transferredFrom);
  }
  const orphans = [...(rows.comments.values() as Iterable<MirrorRow<"comments">>)]
    .filter(({ fields }) => fields.item && rows.items.has(fields.item) && item(fields.item).fields.deleted)
    .map(({ id }) => id);
  const deletedItems = [...dirty.items].map(({ id }) => id).filter((id) => item(id).fields.deleted);
  const stored = deletedItems.length > 0 ? await session.commentKeysOn(deletedItems) : [];
  await remove("comments", [...orphans, ...stored]);

  const ended: ItemEffects["ended"] = [];
  for (const id of [...touched]) {
    const successor = await successorOf(id);
    if (successor !== id) ended.push({ item: id, successor });
    if (successor) touched.add(successor);
  }

  let rowsWritten = 0;
  for (const table of MIRROR_TABLES) {
    if (dirty[table].size > 0) await session.save(table, [...dirty[table]]);
    rowsWritten += dirty[table].size;
  }
  const met = [...rows.items.values(), ...rows.comments.values()] as MirrorRow<"items" | "comments">[];
  const deleted = met.filter((row) => row.fields.deleted).map((row) => row.id);
  return { rowsWritten, deleted, touched: [...touched], ended, conflicts };
}
