import type { GitHubStores } from "@threadline/application";
import type { Database } from "../database/database.ts";
import { createConnectionStore } from "./connection-store.ts";
import { createEnrichmentStore } from "./polling/enrichment-store.ts";
import { createLedgerStore } from "./polling/ledger-store.ts";
import { createSourceStore } from "./polling/source-store.ts";
import { createReplayQueue } from "./replay-queue.ts";
import { createRetryQueue } from "./retry-queue.ts";

export function createGitHubStores(db: Database): GitHubStores {
  const listeners = new Set<() => void>();

  function onQueued(): void {
    for (const listener of listeners) listener();
  }

  return {
    connections: createConnectionStore(db),
    replays: createReplayQueue(db, onQueued),
    retries: createRetryQueue(db),
    sources: createSourceStore(db, onQueued),
    ledgers: createLedgerStore(db),
    enrichment: createEnrichmentStore(db),
    watchQueues(listener) {
      listeners.add(listener);
      return { stop: async () => void listeners.delete(listener) };
    },
  };
}
