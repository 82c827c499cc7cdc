import { sql } from "kysely";
import type pg from "pg";
import type { Session } from "./database/database.ts";

/** For metrics, so nothing in it names a tenant. */
export interface Gauges {
  pool: { open: number; idle: number; waiting: number };
  /** Changes not yet consumed, in the workspace that is furthest behind. */
  consumerLag: { consumer: string; changes: number }[];
  /** Of the credential that has least left. */
  githubBudgetLeft?: number;
}

export async function readGauges(db: Session, pool: pg.Pool): Promise<Gauges> {
  const counts = { open: pool.totalCount, idle: pool.idleCount, waiting: pool.waitingCount };
  const consumerLag = await db.rawRows(sql<Gauges["consumerLag"][number]>`
    select consumer, max(changes) as changes
    from (
      select consumer, head - position as changes
      from threadline.consumer_cursors join threadline.workspaces using (workspace)
      where due_at is not null and paused_at is null
      union all
      select consumer, 0 from threadline.consumers
    ) lags
    group by consumer`);
  const [budget] = await db.rawRows(sql<{ left: number | null }>`
    select min(remaining::float8 / greatest("limit", 1)) as left from threadline.github_ledgers where reset_at > ${Date.now()}`);
  return { pool: counts, consumerLag, githubBudgetLeft: budget?.left ?? undefined };
}
