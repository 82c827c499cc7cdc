import pg from "pg";
import { until } from "./until.ts";

const PATIENCE_MS = 600_000;

const UNSEEN_COMMENTS = `
  SELECT FROM threadline.consumer_cursors JOIN threadline.changes USING (workspace)
  WHERE consumer = 'feed' AND seq > position AND kind = 'comment.created'`;

const CURSORS_BEHIND = `
  SELECT FROM threadline.consumer_cursors JOIN threadline.workspaces USING (workspace)
  WHERE consumer = 'feed' AND position < head`;

export interface FeedBacklog {
  comments: number;
  clearedInMs: number;
}

/** Call as the writes stop. It goes by the feed's saved position, which may trail what it has delivered. */
export async function drainFeed(databaseUrl: string): Promise<FeedBacklog> {
  const start = performance.now();
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    const comments = (await client.query(UNSEEN_COMMENTS)).rows.length;
    const hasCaughtUp = async () => (await client.query(CURSORS_BEHIND)).rows.length === 0;
    await until("the feed had caught up", hasCaughtUp, PATIENCE_MS);
    return { comments, clearedInMs: performance.now() - start };
  } finally {
    await client.end();
  }
}
