import type { ChangeLog } from "./changes/change-log.ts";
import type { CommentStore } from "./comments/comment-store.ts";

export interface Stores {
  comments: CommentStore;
  changes: ChangeLog;
}

export interface Clock {
  /** ISO 8601 in UTC, with milliseconds. */
  now(): string;
}

export interface IdGenerator {
  /** A UUID in lower case. */
  next(): string;
}

/** Everything that a use case may reach. */
export interface Context {
  stores: Stores;
  clock: Clock;
  ids: IdGenerator;
  resourceTypes: readonly string[];
}
