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
  const key = PRIMARY_KEYS[table];
  const some = anyTable.selectFrom(table).select(key).where(condition).where(hint).limit(sql.lit(STEP));
  const step = anyTable
    .deleteFrom(table)
    .where(condition)
    .where(sql`(${sql.join(key.map((column) => sql.ref(column)))})`, "in", some)
    .returning(sql`1`.as("deleted"));

  // A short step does not prove that none are left, because another server may be deleting too.
  let deleted: unknown[];
  do {
    deleted = await db.transaction(async (tx) => {
      await tx.rows(sql`set local enable_seqscan = on`);
      return tx.rows(step, { replan: true });
    });
  } while (deleted.length > 0 && !stopping?.aborted);
}
