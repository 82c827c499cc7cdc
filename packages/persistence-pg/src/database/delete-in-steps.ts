import { sql } from "kysely";
import type { Clause } from "./clauses.ts";
import type { Database } from "./database.ts";

const STEP = 10_000;

/** Deletes any number of rows in short transactions. It may read the whole table, so it is for background work. */
export async function deleteInSteps(
  db: Database,
  table: Clause,
  condition: Clause,
  stopping?: AbortSignal,
): Promise<void> {
  for (let deleted = STEP; deleted === STEP && !stopping?.aborted; ) {
    deleted = await db.transaction(async (tx) => {
      await tx.rows(sql`set local enable_seqscan = on`);
      const [step] = await tx.rows(
        sql<{ count: number }>`
          with deleted as (
            delete from ${table} where ctid = any (array(select ctid from ${table} where ${condition} limit ${sql.lit(STEP)}))
            returning 1
          )
          select count(*) from deleted`,
        { replan: true },
      );
      return step?.count ?? 0;
    });
  }
}
