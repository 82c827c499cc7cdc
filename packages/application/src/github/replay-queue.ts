import type { Page, PageRequest } from "../paging.ts";
import type { ReplayPlan, ReplayRequest } from "./plan-replay.ts";

export interface ReplayProgress {
  /** The place reached in the log. */
  position: number;
  /** Events replayed, by type. */
  counts: Record<string, number>;
  rowsWritten: number;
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

export interface LeasedReplay {
  workspace: string;
  lease: string;
  run: ReplayRun;
}

/** Runs are queued in the database, so that any server can take one, and another if that one dies. */
export interface ReplayQueue {
  /** Returns false if the workspace has a run that has not finished. */
  add(workspace: string, run: ReplayRun): Promise<boolean>;
  get(workspace: string, id: string): Promise<ReplayRun | undefined>;
  /** Newest first. */
  list(workspace: string, page: PageRequest): Promise<Page<ReplayRun>>;

  /** Leaves a run that a server with newer projections has queued to such a server. */
  lease(limit: number): Promise<LeasedReplay[]>;
  /** Saves the run's progress too. Returns false if another server has taken it over. */
  renew(leased: LeasedReplay): Promise<boolean>;
  /** Saves the run and ends the lease, if it is still held. A run that is queued is due again at once. */
  release(leased: LeasedReplay): Promise<void>;

  /** Lists the workspaces whose mirror was made by older projections than ours, or by unknown ones. */
  outdatedWorkspaces(): Promise<string[]>;
  /** Records that our projections made the mirror, unless newer ones have. */
  markUpToDate(workspace: string): Promise<void>;
  /** Puts `replacement` wherever a run was started by the subject. */
  replaceStarter(workspace: string, subject: string, replacement: string): Promise<void>;
}
