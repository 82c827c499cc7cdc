import type { Change } from "@threadline/domain";

/** Follows the log from its own cursor: in order within a workspace, and at least once. */
export interface ChangeConsumer {
  /** Names the cursor, so it must stay the same across restarts. */
  name: string;
  /** The most changes to pass to one call. A batch that fails is tried again change by change. */
  batchSize: number;
  /** The wait before each retry. A change that fails once more is reported and passed over. */
  retryDelaysMs: readonly number[];
  wants(change: Change): boolean;
  consume(workspace: string, changes: Change[]): Promise<void>;
}
