import type { Change } from "@threadline/domain";

export interface CursorKey {
  workspace: string;
  consumer: string;
  /** Which of a group, such as one webhook. Empty for a consumer of every workspace. */
  member: string;
}

/** One consumer's place in one workspace's log, held by this server until the lease ends. */
export interface LeasedCursor extends CursorKey {
  lease: string;
  position: number;
  /** How often the first wanted change after `position` has failed. */
  failures: number;
}

/** When a cursor that is given back comes due again. */
export type NextTurn = "whenBehind" | "whenResumed" | { afterMs: number };

/** A commit wakes the cursors of its workspace that had caught up, so an idle workspace costs nothing. */
export interface CursorStore {
  /** Gives the consumer a cursor in every workspace, now and later. A new consumer starts at the present. */
  register(consumer: string): Promise<void>;
  /**
   * Takes the cursors that have waited longest. When many are due, it may leave the newest for a later call. A crashed
   * server's come due again when their leases end.
   */
  lease(consumer: string, limit: number, leaseMs: number): Promise<LeasedCursor[]>;
  /** Saves its place too. False if another server has taken it over. */
  renew(cursor: LeasedCursor, leaseMs: number): Promise<boolean>;
  /** The changes after the cursor, and the log's head at the same moment. */
  unread(cursor: LeasedCursor, limit: number): Promise<{ head: number; changes: Change[] }>;
  release(cursor: LeasedCursor, next: NextTurn): Promise<void>;
  /** A turn in hand keeps its lease, to save how far it got. */
  pause(key: CursorKey): Promise<void>;
  /** Ends any back-off too. */
  resume(key: CursorKey): Promise<void>;
}
