import type { Worker } from "../jobs/worker.ts";
import type { PayloadReader } from "./payload-reader.ts";
import type { EnrichmentStore, GitHubApi, LedgerStore, SourceStore } from "./polling/polling-ports.ts";
import type { Registry } from "./projections.ts";
import type { ReplayQueue } from "./replay-queue.ts";

export interface SealedConnection {
  webhookSecret?: string;
  token?: string;
}

export interface ConnectionStore {
  get(workspace: string): Promise<SealedConnection>;
  set(workspace: string, connection: SealedConnection): Promise<void>;
}

export interface DueDelivery {
  workspace: string;
  id: string;
}

/** The pending deliveries of all workspaces. */
export interface RetryQueue {
  /** Takes deliveries that are due, by putting their next retry off for a minute. */
  lease(limit: number): Promise<DueDelivery[]>;
}

/** What a persistence adapter gives the mirror, besides its MirrorStore. */
export interface GitHubStores {
  connections: ConnectionStore;
  replays: ReplayQueue;
  retries: RetryQueue;
  sources: SourceStore;
  ledgers: LedgerStore;
  enrichment: EnrichmentStore;
  /** Tells when this server queues a source or a replay. It is absent where no work can be queued, as in memory. */
  watchQueues?(listener: () => void): Worker;
}

export interface GitHubContext extends GitHubStores {
  payloads: PayloadReader;
  registry: Registry;
  api: GitHubApi;
}
