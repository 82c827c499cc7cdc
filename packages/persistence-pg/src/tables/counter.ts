import { workspaceGone } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";

/**
 * Takes a workspace's counter until the transaction ends, and makes it if there is none. It is a statement of its own,
 * because a snapshot taken before the wait would miss what the last writer did.
 */
export async function lockLiveWorkspace(db: Session, workspace: string): Promise<void> {
  const [counter] = await db.rows(
    query.selectFrom("workspaces").select("deletedAt").where("workspace", "=", workspace).forNoKeyUpdate(),
  );
  if (counter?.deletedAt) throw workspaceGone();
  if (!counter && !(await createCounter(db, workspace))) await lockLiveWorkspace(db, workspace);
}

/** Held until the transaction ends, so it tells whether a large write may still hold rows. */
export async function tryLargeWriteLock(db: Session, workspace: string): Promise<boolean> {
  const key = sql`hashtextextended(${`threadline large write ${workspace}`}, 0)`;
  const [lock] = await db.rows(sql<{ taken: boolean }>`select pg_try_advisory_xact_lock(${key}) as taken`);
  return lock?.taken === true;
}

/** False if another transaction made it first. */
async function createCounter(db: Session, workspace: string): Promise<boolean> {
  // This waits for a consumer that is registering, so that one of the two makes its cursor here.
  await db.rows(sql`lock table threadline.consumers in share mode`);
  const created = await db.rows(
    query
      .insertInto("workspaces")
      .values({ workspace })
      .onConflict((conflict) => conflict.doNothing())
      .returning("workspace"),
  );
  if (created.length === 0) return false;
  const cursors = query
    .selectFrom(["workspaces", "consumers"])
    .select(["workspace", "consumer", "head"])
    .where("workspace", "=", workspace);
  await db.rows(query.insertInto("consumerCursors").columns(["workspace", "consumer", "position"]).expression(cursors));
  return true;
}
