import type { GitHubStores } from "@threadline/application";
import type { Adapter } from "../adapter.ts";
import { query } from "../database/query.ts";
import { createConnectionStore } from "./connection-store.ts";
import { createEnrichmentStore } from "./polling/enrichment-store.ts";
import { createLedgerStore } from "./polling/ledger-store.ts";
import { createSourceStore } from "./polling/source-store.ts";
import { createReplayQueue } from "./replay-queue.ts";
import { createRetryQueue } from "./retry-queue.ts";

export interface GitHubPersistence {
  ports: GitHubStores;
  /** Every workspace that has a mirror. */
  workspaces(): Promise<string[]>;
}

export function createGitHubPersistence(adapter: Adapter): GitHubPersistence {
  const { db } = adapter;
  const listeners = new Set<() => void>();

  function onQueued(): void {
    for (const listener of listeners) listener();
  }

  return {
    ports: {
      connections: createConnectionStore(adapter),
      replays: createReplayQueue(db, onQueued),
      retries: createRetryQueue(db),
      sources: createSourceStore(adapter, onQueued),
      ledgers: createLedgerStore(db),
      enrichment: createEnrichmentStore(db),
      watchQueues(listener) {
        listeners.add(listener);
        return { stop: async () => void listeners.delete(listener) };
      },
    },

    async workspaces() {
      const rows = await db.rows(query.selectFrom("githubMirrors").select("workspace").orderBy("workspace"));
      return rows.map((row) => row.workspace);
    },
  };
}
