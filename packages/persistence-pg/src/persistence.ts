import type { ChangeConsumer, Stores } from "@threadline/application";
import { sql } from "kysely";
import type pg from "pg";
import { createReadCache, type ReadCache } from "./cache/read-cache.ts";
import { ChangeHints } from "./changes/change-hints.ts";
import { createChangeLog } from "./changes/change-log.ts";
import { runConsumer, type Worker } from "./changes/run-consumer.ts";
import { createWorkspaceWriter } from "./changes/workspace-writer.ts";
import { createCommentStore } from "./comments/comment-store.ts";
import { createDatabase, type DatabaseOptions } from "./database/database.ts";
import type { Log } from "./log.ts";
import { createMemberStore } from "./members/member-store.ts";
import { createReceiptStore } from "./receipts/receipt-store.ts";
import { createResourceStore } from "./resources/resource-store.ts";
import { createTimelineStore } from "./timelines/timeline-store.ts";

export interface PersistenceOptions extends DatabaseOptions {
  /** Zero turns caching off. */
  cacheBytes: number;
  log: Log;
}

export interface Persistence {
  stores: Stores;
  cache?: ReadCache;
  runConsumer(consumer: ChangeConsumer): Promise<Worker>;
  /** Rejects if the database does not answer. */
  ping(): Promise<void>;
}

/** Expects a database that has been migrated. */
export function createPersistence(pool: pg.Pool, options: PersistenceOptions): Persistence {
  const db = createDatabase(pool, options);
  const hints = new ChangeHints();
  const changes = createChangeLog(db);
  const cache = options.cacheBytes > 0 ? createReadCache(db, options.cacheBytes) : undefined;
  const adapter = { db, hints, cache, write: createWorkspaceWriter(db, hints) };
  return {
    stores: {
      comments: createCommentStore(adapter),
      receipts: createReceiptStore(db),
      members: createMemberStore(adapter),
      resources: createResourceStore(adapter),
      timelines: createTimelineStore(adapter),
      changes,
    },
    cache,
    runConsumer: (consumer) => runConsumer({ db, changes, hints, log: options.log }, consumer),
    ping: async () => void (await db.rows(sql`select`)),
  };
}
