import { sql } from "kysely";
import { PRIMARY_KEYS } from "../schema.ts";
import type { Condition } from "./clauses.ts";
import type { Database } from "./database.ts";
import { anyTable, type TableName } from "./query.ts";

const STEP = 10_000;

/** Deletes any number of rows in short transactions. It may read the whole table, so it is for background work. */
export async function deleteInSteps(
  db: Database,
  table: TableName,
  condition: Condition,
  { hint = sql`true`, stopping }: { hint?: Condition; stopping?: AbortSignal } = {},
): Promise<void> {
  const some = anyTable.selectFrom(table).where(condition).where(hint).limit(sql.lit(STEP));
  const key = PRIMARY_KEYS[table];
  // By address no plan can go wrong, but Citus has addresses only within one shard.
  const isChosen = (await db.isDistributed())
    ? sql<boolean>`${condition} and (${sql.join(key.map((column) => sql.ref(column)))}) in ${some.select(key)}`
    : sql<boolean>`ctid = any (array${some.select("ctid")})`;
  const step = anyTable.deleteFrom(table).where(isChosen);

  // Another server may be deleting too, and a row may move meanwhile, so only a search proves that none are left.
  let isDone = false;
  while (!isDone && !stopping?.aborted) {
    isDone = await db.transaction(async (tx) => {
      await tx.rows(sql`set local enable_seqscan = on`);
      const [found] = await tx.rows(some.select(sql`1`.as("found")).clearLimit().limit(1), { replan: true });
      if (found) await tx.rows(step, { replan: true });
      return !found;
    });
  }
}
