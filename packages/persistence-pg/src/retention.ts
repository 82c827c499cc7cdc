import { sql } from "kysely";
import type { Clause } from "./database/clauses.ts";
import type { Database } from "./database/database.ts";
import { deleteInSteps } from "./database/delete-in-steps.ts";

const CHUNK = 5_000;

/** Rows that simply expire: table, time column and age. */
const EXPIRING: [table: string, column: string, age: string][] = [
  ["receipts", "created_at", "48 hours"],
  ["webhook_attempts", "at", "7 days"],
  ["github_quarantine", "last_seen_at", "30 days"],
  ["import_trials", "created_at", "1 day"],
  ["github_runs", "created_at", "7 days"],
  ["github_ledgers", "used_at", "1 day"],
  ["github_replays", "created_at", "90 days"],
];

const CHANGES_KEPT = sql.lit("7 days");
// A consumer that is switched off, or that no server runs any more, stops holding the log after this long.
const IDLE_CONSUMERS_KEPT = sql.lit("30 days");

/** Deletes what has outlived its stated retention, in small steps that hold no workspace's counter. */
export async function prune(db: Database, stopping: AbortSignal): Promise<void> {
  for (const [table, column, age] of EXPIRING) {
    await deleteInSteps(
      db,
      sql.table(`threadline.${table}`),
      sql`${sql.ref(column)} < now() - interval ${sql.lit(age)}`,
      stopping,
    );
  }
  for (const { workspace } of await db.rawRows(workspacesWithOldChanges)) {
    while (
      !stopping.aborted &&
      (await db.rawRows(sql`${deleteOldestChanges(workspace)} returning seq`)).length === CHUNK
    );
  }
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
