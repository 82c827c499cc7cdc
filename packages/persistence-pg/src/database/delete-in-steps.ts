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
  for (let hasMore = true; hasMore && !stopping?.aborted; ) {
    hasMore = await db.transaction(async (tx) => {
      await tx.rawRows(sql`set local enable_seqscan = on`);
      const [{ found = 0, deleted = 0 } = {}] = await tx.rawRows(
        sql<{ found: number; deleted: number }>`
          with found as (select ctid from ${table} where ${condition} limit ${sql.lit(STEP)}),
          deleted as (delete from ${table} where ctid = any (array(select ctid from found)) returning 1)
          select (select count(*) from found) as found, (select count(*) from deleted) as deleted`,
        { replan: true },
      );
      // A row that is updated meanwhile moves to another ctid, and is left for the next step.
      return found === STEP || deleted < found;
    });
  }
}
