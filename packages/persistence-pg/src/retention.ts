import { sql } from "kysely";
import type { Clause } from "./database/clauses.ts";
import type { Session } from "./database/database.ts";

const CHUNK = 5_000;

/** Rows that simply expire: table, time column and age. */
const EXPIRING: [table: string, column: string, age: string][] = [
  ["receipts", "created_at", "48 hours"],
  ["webhook_attempts", "at", "7 days"],
];

const CHANGES_KEPT = sql.lit("7 days");
// A consumer that is switched off, or that no server runs any more, stops holding the log after this long.
const IDLE_CONSUMERS_KEPT = sql.lit("30 days");

/** Deletes what has outlived its stated retention, in small steps that hold no workspace's counter. */
export async function prune(db: Session, stopping: AbortSignal): Promise<void> {
  async function repeat(deletion: Clause): Promise<void> {
    for (let count = CHUNK; count === CHUNK && !stopping.aborted; ) {
      const rows = await db.rows(
        sql<{ count: number }>`with deleted as (${deletion} returning 1) select count(*) from deleted`,
        { replan: true },
      );
      count = rows[0]?.count ?? 0;
    }
  }

  for (const [table, column, age] of EXPIRING) {
    const rows = sql.table(`threadline.${table}`);
    await repeat(sql`
      delete from ${rows} where ctid = any (array(
        select ctid from ${rows} where ${sql.ref(column)} < now() - interval ${sql.lit(age)} limit ${CHUNK}
      ))`);
  }
  for (const { workspace } of await db.rows(workspacesWithOldChanges)) await repeat(deleteOldestChanges(workspace));
}

const workspacesWithOldChanges = sql<{ workspace: string }>`
  select workspace from threadline.workspaces
  where (select at from threadline.changes where workspace = workspaces.workspace order by seq limit 1)
    < now() - interval ${CHANGES_KEPT}`;

/** Always a prefix of the log, so that a reader need check only its first change for a gap. */
function deleteOldestChanges(workspace: string): Clause {
  return sql`
    delete from threadline.changes
    where workspace = ${workspace} and seq <= least(
      (
        select coalesce(min(seq) filter (where at >= now() - interval ${CHANGES_KEPT}) - 1, max(seq), 0)
        from (select seq, at from threadline.changes where workspace = ${workspace} order by seq limit ${CHUNK}) oldest
      ),
      (
        select min(position) from threadline.consumer_cursors
        where workspace = ${workspace} and coalesce(paused_at, due_at, now()) > now() - interval ${IDLE_CONSUMERS_KEPT}
      )
    )`;
}
