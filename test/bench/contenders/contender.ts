import type { FeedBacklog } from "../feed.ts";
import type { Exchange } from "../load/http.ts";
import type { Draft, Seeded } from "../workload/comments.ts";
import type { ServerProcess } from "./server-process.ts";

/** The fields that both sides answer with. */
export interface Comment {
  id: string;
  tenant: string;
  resourceType: string;
  resourceId: string;
  parentId?: string | null;
  author: string;
  body: string;
  createdAt: string;
  updatedAt: string;
}

export interface Count {
  resourceId: string;
  comments: number;
  unresolved: number;
  lastActivityAt: string;
}

export interface Launch {
  /** Names the log and the CPU profile. */
  label: string;
  databaseUrl: string;
  env?: Record<string, string>;
}

/** One side of the comparison. */
export interface Contender {
  name: string;
  commentsTable: string;
  seed(databaseUrl: string): Promise<Seeded>;
  start(launch: Launch): Promise<ServerProcess>;
  /** Waits for the notification feed to catch up, on a side that has one. */
  drainFeed?(databaseUrl: string): Promise<FeedBacklog>;
  list(resourceId: string, reader: string): Exchange<Comment[]>;
  create(draft: Draft): Exchange<Comment>;
  counts(resourceIds: string[], reader: string): Exchange<Count[]>;
}
