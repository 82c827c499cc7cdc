import type { Pool } from "pg";
import { expect } from "vitest";

const FEED = "workspace = $1 and consumer = 'feed'";

export async function untilFeedRests(pool: Pool, workspace: string) {
  const resting = `select from threadline.consumer_cursors join threadline.workspaces using (workspace)
    where ${FEED} and position = head and lease is null`;
  await expect.poll(async () => (await pool.query(resting, [workspace])).rowCount).toBe(1);
}

/** Makes the feed lag in a workspace that has been written to. Returns the function that lets it go on. */
export async function pauseFeed(pool: Pool, workspace: string) {
  await untilFeedRests(pool, workspace);
  const set = (columns: string) =>
    pool.query(`update threadline.consumer_cursors set ${columns} where ${FEED}`, [workspace]);
  await set("paused_at = now(), due_at = null");
  return () => set("paused_at = null, due_at = now()");
}
