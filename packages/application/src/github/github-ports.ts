import type { Page, PageRequest } from "../paging.ts";
import type { PayloadReader } from "./payload-reader.ts";
import type { ReplayPlan, ReplayRequest } from "./plan-replay.ts";
import type { EnrichmentStore, GitHubApi, LedgerStore, SourceStore } from "./polling/polling-ports.ts";
import type { Registry } from "./projections.ts";
import type { ReplayProgress } from "./replay.ts";

export interface SealedConnection {
  webhookSecret?: string;
  token?: string;
}

export interface ConnectionStore {
  get(workspace: string): Promise<SealedConnection>;
  set(workspace: string, connection: SealedConnection): Promise<void>;
}

export interface ReplayRun extends ReplayRequest, ReplayPlan, ReplayProgress {
  id: string;
  status: "queued" | "running" | "succeeded" | "failed";
  /** Absent for the heal at start-up. */
  startedBy?: string;
  /** The length of the log when it was asked for. */
  total: number;
  createdAt: string;
  elapsedMs?: number;
  error?: string;
}

/** Runs are queued in the database, so that any server can take one, and another if that one dies. */
export interface ReplayQueue {
  /** False if the workspace has one that has not finished. */
  add(workspace: string, run: ReplayRun): Promise<boolean>;
  get(workspace: string, id: string): Promise<ReplayRun | undefined>;
  /** Newest first. */
  list(workspace: string, page: PageRequest): Promise<Page<ReplayRun>>;
}

export interface GitHubContext {
  payloads: PayloadReader;
  registry: Registry;
  connections: ConnectionStore;
  replays: ReplayQueue;
  api: GitHubApi;
  sources: SourceStore;
  ledgers: LedgerStore;
  enrichment: EnrichmentStore;
}
