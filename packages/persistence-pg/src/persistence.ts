import type {
  ChangeConsumer,
  ConsumerGroup,
  Context,
  Log,
  Stores,
  TransferStore,
  WebhookStore,
} from "@threadline/application";
import { Poller } from "@threadline/application";
import { sql } from "kysely";
import type pg from "pg";
import { type CheckWorkspace, createWorkspaceCheck } from "./cache/check-workspace.ts";
import { ChangeHints, type HintListener } from "./changes/change-hints.ts";
import { createChangeLog } from "./changes/change-log.ts";
import { relayHints } from "./changes/hint-relay.ts";
import { runConsumer, runGroup, type Worker } from "./changes/run-consumer.ts";
import { createWorkspaceWriter } from "./changes/workspace-writer.ts";
import { createCommentStore } from "./comments/comment-store.ts";
import { createSearchIndexMerger } from "./comments/search-index-merger.ts";
import { createDatabase, type DatabaseOptions } from "./database/database.ts";
import { type Gauges, readGauges } from "./gauges.ts";
import { createGitHubPersistence, type GitHubPersistence } from "./github/github-persistence.ts";
import { createMirrorStore } from "./github/mirror-store.ts";
import { finishDeletions } from "./lifecycle/finish-deletions.ts";
import { createLifecycleStore } from "./lifecycle/lifecycle-store.ts";
import { createMemberStore } from "./members/member-store.ts";
import { createNotificationStore } from "./notifications/notification-store.ts";
import { createReceiptStore } from "./receipts/receipt-store.ts";
import { createResourceStore } from "./resources/resource-store.ts";
import { prune } from "./retention.ts";
import { createTimelineStore } from "./timelines/timeline-store.ts";
import { createTransferStore } from "./transfer/transfer-store.ts";
import { createWebhookStore } from "./webhooks/webhook-store.ts";

const PRUNE_MS = 3_600_000;

export interface PersistenceOptions extends DatabaseOptions {
  /** Zero turns caching off. */
  cacheBytes: number;
  log: Log;
}

export interface Persistence {
  stores: Stores;
  webhooks: WebhookStore;
  github: GitHubPersistence;
  transfer: TransferStore;
  check: CheckWorkspace;
  gauges(): Promise<Gauges>;
  runConsumer(consumer: ChangeConsumer): Promise<Worker>;
  runGroup(group: ConsumerGroup): Worker;
  runRetention(context: Context): Worker;
  /** Hints at writes on this server and on others. */
  watch(listener: HintListener): Worker;
  /** Rejects if the database does not answer. */
  ping(): Promise<void>;
}

/** Expects a database that has been migrated. */
export function createPersistence(pool: pg.Pool, options: PersistenceOptions): Persistence {
  const { log } = options;
  const db = createDatabase(pool, options);
  const hints = new ChangeHints();
  const changes = createChangeLog(db);
  const check = createWorkspaceCheck(db, options.cacheBytes);
  const adapter = {
    db,
    hints,
    check,
    write: createWorkspaceWriter(db, hints),
    noteIndexed: createSearchIndexMerger(db),
  };

  return {
    stores: {
      comments: createCommentStore(adapter),
      receipts: createReceiptStore(db),
      members: createMemberStore(adapter),
      resources: createResourceStore(adapter),
      timelines: createTimelineStore(adapter),
      notifications: createNotificationStore(adapter),
      mirror: createMirrorStore(adapter),
      lifecycle: createLifecycleStore(adapter),
      changes,
    },
    github: createGitHubPersistence(adapter),
    webhooks: createWebhookStore(adapter),
    transfer: createTransferStore(adapter),
    check,
    gauges: () => readGauges(db, pool),
    runConsumer: (consumer) => runConsumer({ db, changes, hints, log }, consumer),
    runGroup: (group) => runGroup({ db, changes, hints, log }, group),
    runRetention: (context) =>
      new Poller(
        PRUNE_MS,
        (err) => log.warn({ err }, "Pruning failed"),
        (stopping) => finishDeletions(db, context).then(() => prune(db, stopping)),
      ),

    watch(listener) {
      const stopListening = hints.listen(listener);
      // Listening keeps a connection, which a pool of one cannot spare. The embedded database has no other servers.
      const relay = pool.options.max > 1 ? relayHints({ pool, db, hints, log }, listener) : undefined;
      return {
        async stop() {
          stopListening();
          await relay?.stop();
        },
      };
    },

    ping: async () => void (await db.rawRows(sql`select`)),
  };
}
