import type { Context, GitHubContext, Log } from "@threadline/application";
import { Poller } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { Worker } from "../changes/run-consumer.ts";
import { createConnectionStore } from "./connection-store.ts";
import { createEnrichmentStore } from "./polling/enrichment-store.ts";
import { createLedgerStore } from "./polling/ledger-store.ts";
import { runDuePolls, runEnrichment } from "./polling/run-polls.ts";
import { createSourceStore } from "./polling/source-store.ts";
import { createReplayQueue } from "./replay-queue.ts";
import { retryDueDeliveries } from "./retry-deliveries.ts";
import { queueOutdatedHeals, runDueReplays } from "./run-replays.ts";

const POLL_MS = 1_000;

const SOURCES_AT_ONCE = 3;

export interface GitHubPersistence {
  ports: Omit<GitHubContext, "payloads" | "registry" | "api">;
  /** Every workspace that has a mirror. */
  workspaces(): Promise<string[]>;
  /** Carries out polls, enrichment, replays and retries in the background. */
  run(context: Context): Worker;
}

export function createGitHubPersistence(adapter: Adapter, log: Log): GitHubPersistence {
  const { db } = adapter;
  const report = (err: unknown): void =>
    log.warn({ err }, "The GitHub mirror's background work failed and will try again");
  let pollers: Poller[] = [];
  const wake = (): void => {
    for (const poller of pollers) poller.runSoon(0);
  };

  return {
    ports: {
      connections: createConnectionStore(adapter),
      replays: createReplayQueue(db, wake),
      sources: createSourceStore(adapter, wake),
      ledgers: createLedgerStore(db),
      enrichment: createEnrichmentStore(db),
    },

    async workspaces() {
      const rows = await db.rawRows(
        sql<{ workspace: string }>`select workspace from threadline.github_mirrors order by 1`,
      );
      return rows.map((row) => row.workspace);
    },

    run(context) {
      let hasQueuedHeals = false;
      const replayer = new Poller(POLL_MS, report, async (stopping) => {
        if (!hasQueuedHeals) await queueOutdatedHeals(db, context);
        hasQueuedHeals = true;
        await runDueReplays(db, context, log, stopping);
      });
      pollers = [
        replayer,
        new Poller(POLL_MS, report, () => retryDueDeliveries(db, context)),
        new Poller(POLL_MS, report, (stopping) => runEnrichment(context, stopping, report)),
        ...Array.from(
          { length: SOURCES_AT_ONCE },
          () => new Poller(POLL_MS, report, (stopping) => runDuePolls(db, context, stopping)),
        ),
      ];
      return { stop: async () => void (await Promise.all(pollers.map((poller) => poller.stop()))) };
    },
  };
}
