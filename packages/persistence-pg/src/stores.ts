import { Reader, type Snapshot, type Stores } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "./adapter.ts";
import { createChangeLog } from "./changes/change-log.ts";
import { createCursorStore } from "./changes/cursor-store.ts";
import { createCommentStore } from "./comments/comment-store.ts";
import type { Database } from "./database/database.ts";
import { createMirrorStore } from "./github/mirror-store.ts";
import { createWorkspaceStore } from "./lifecycle/workspace-store.ts";
import { createMemberStore } from "./members/member-store.ts";
import { createNotificationStore } from "./notifications/notification-store.ts";
import { createResourceStore } from "./resources/resource-store.ts";
import { createWorkspaceViews } from "./runtime/workspace-views.ts";
import { scan } from "./tables/find.ts";
import { createTableStore } from "./tables/table-store.ts";
import { createTimelineStore } from "./timelines/timeline-store.ts";
import { createAttemptStore } from "./webhooks/attempt-store.ts";

export function createStores(adapter: Adapter, cacheBytes: number): Stores {
  const { db } = adapter;
  const tables = createTableStore(adapter);
  return {
    tables,
    workspaces: createWorkspaceStore(db, createWorkspaceViews(db, tables, cacheBytes)),
    changes: createChangeLog(db),
    cursors: createCursorStore(db),
    comments: createCommentStore(db),
    members: createMemberStore(db),
    resources: createResourceStore(db),
    timelines: createTimelineStore(db),
    notifications: createNotificationStore(db),
    webhookAttempts: createAttemptStore(db),
    mirror: createMirrorStore(adapter),
    snapshot: (workspace, read) => withSnapshot(adapter, workspace, read),
  };
}

async function withSnapshot(
  adapter: Adapter,
  workspace: string,
  read: (snapshot: Snapshot) => Promise<void>,
): Promise<void> {
  // Asked first, because the embedded database has no second connection to ask on.
  const isDistributed = await adapter.db.isDistributed();
  return adapter.db.transaction(async (tx) => {
    await tx.rows(sql`set transaction isolation level repeatable read, read only`, { replan: true });
    await tx.rows(sql`select set_config('enable_seqscan', 'on', true), set_config('cursor_tuple_fraction', '1', true)`);
    // A kept plan that may scan a table would go on to serve other requests.
    const rows: Database["rows"] = (query) => tx.rows(query, { replan: true });
    const db: Database = { rows, transaction: (work) => work({ rows }), isDistributed: async () => isDistributed };
    const stores = createStores({ ...adapter, db }, 0);
    await read({
      stores,
      rows: new Reader(stores.tables, workspace),
      scan: (table, where, orderBy) => scan(db, workspace, table, where, orderBy) as AsyncIterable<never[]>,
    });
  });
}
