import { type Adapters, type Context, createContext, feedConsumer, runConsumer } from "@threadline/application";
import type { Caller } from "@threadline/domain";
import * as markdown from "@threadline/markdown";
import { type Connection, createPersistence, migrate } from "@threadline/persistence-pg";
import { timeOrderedUuid } from "../../../apps/server/src/time-ordered-uuid.ts";
import { untilFeedCaughtUp } from "../feed.ts";
import { RESOURCE_TYPE, WORKSPACE } from "./comments.ts";

/** The writer refuses a workspace that has thousands of writes waiting. */
export const WRITES_AT_ONCE = 1_000;

export const callerOf = (subject: string): Caller => ({ workspace: WORKSPACE, subject, role: "member" });

/** With the real feed, so that the database holds all that real comments leave behind. It closes the connection. */
export async function seedWithUseCases<Result>(
  { pool, close }: Connection,
  seed: (context: Context) => Promise<Result>,
): Promise<Result> {
  try {
    await migrate(pool);
    const { stores } = createPersistence(pool, { preparedStatements: true, cacheBytes: 0, log: console });
    const adapters: Partial<Adapters> = {
      stores,
      markdown,
      clock: { now: () => new Date().toISOString() },
      ids: { next: timeOrderedUuid },
      resourceTypes: [RESOURCE_TYPE],
    };
    const context = createContext(adapters as Adapters);
    const feed = await runConsumer(stores.cursors, console, feedConsumer(context));
    try {
      const result = await seed(context);
      await untilFeedCaughtUp(pool);
      // Otherwise the seeding is vacuumed and flushed in the middle of the timing.
      await pool.query("VACUUM ANALYZE");
      await pool.query("CHECKPOINT");
      return result;
    } finally {
      await feed.stop();
    }
  } finally {
    await close();
  }
}
