import type { ConnectionStore, Context, ReplayQueue } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { Worker } from "../changes/run-consumer.ts";
import type { Log } from "../log.ts";
import { Poller } from "../poller.ts";
import { createConnectionStore } from "./connection-store.ts";
import { createReplayQueue } from "./replay-queue.ts";
import { retryDueDeliveries } from "./retry-deliveries.ts";
import { queueOutdatedHeals, runDueReplays } from "./run-replays.ts";

const POLL_MS = 1_000;

export interface GitHubPersistence {
  connections: ConnectionStore;
  replays: ReplayQueue;
  /** Every workspace that has a mirror. */
  workspaces(): Promise<string[]>;
  /** Carries out replays and retries in the background. */
  run(context: Context): Worker;
}

export function createGitHubPersistence(adapter: Adapter, log: Log): GitHubPersistence {
  const { db } = adapter;
  const report = (err: unknown): void =>
    log.warn({ err }, "The GitHub mirror's background work failed and will try again");
  let replayer: Poller | undefined;

  return {
    connections: createConnectionStore(adapter),
    replays: createReplayQueue(db, () => replayer?.runSoon(0)),

    async workspaces() {
      const rows = await db.rows(
        sql<{ workspace: string }>`select workspace from threadline.github_mirrors order by 1`,
      );
      return rows.map((row) => row.workspace);
    },

    run(context) {
      let hasQueuedHeals = false;
      replayer = new Poller(POLL_MS, report, async (stopping) => {
        if (!hasQueuedHeals) await queueOutdatedHeals(db, context);
        hasQueuedHeals = true;
        await runDueReplays(db, context, log, stopping);
      });
      const pollers = [replayer, new Poller(POLL_MS, report, () => retryDueDeliveries(db, context))];
      return { stop: async () => void (await Promise.all(pollers.map((poller) => poller.stop()))) };
    },
  };
}
