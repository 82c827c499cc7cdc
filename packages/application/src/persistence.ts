import type { GitHubStores } from "./github/github-ports.ts";
import type { Worker } from "./jobs/worker.ts";
import type { Stores } from "./stores.ts";

/** For metrics, so nothing in it names a tenant. */
export interface Gauges {
  pool: { open: number; idle: number; waiting: number };
  /** Changes not yet consumed, in the workspace that is furthest behind. */
  consumerLag: { consumer: string; changes: number }[];
  /** Of the credential that has least left. */
  githubBudgetLeft?: number;
}

/** All that a database adapter gives the server. */
export interface Persistence {
  stores: Stores;
  github: GitHubStores;
  /** Says that a workspace's log has probably moved, here or on another server. A hint may be lost. */
  watch(listener: (workspace: string) => void): Worker;
  gauges(): Promise<Gauges>;
  /** Rejects if the database does not answer. */
  ping(): Promise<void>;
}
