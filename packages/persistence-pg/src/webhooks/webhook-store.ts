import {
  type Attempt,
  decodeCursor,
  pageOf,
  type StoredWebhook,
  WEBHOOK_CONSUMERS,
  type WebhookStore,
} from "@threadline/application";
import { isUuid } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { addCursor, pauseCursor, removeCursor, resumeCursor } from "../changes/consumer-cursors.ts";
import { when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { withoutNulls } from "../database/without-nulls.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";

export function createWebhookStore({ db, write }: Adapter): WebhookStore {
  const cursorOf = (workspace: string, member: string) => ({ workspace, consumer: WEBHOOK_CONSUMERS, member });

  return {
    deleteTenant: deletesTenantFrom(db, "webhook_attempts", "webhooks"),
    add: (workspace, { id, url, events, sealedSecret, createdAt }, limit) =>
      write(workspace, async (tx) => {
        if ((await readWebhooks(tx, workspace)).length >= limit) return false;
        await tx.rawRows(sql`
          insert into threadline.webhooks (workspace, id, created_at, url, events, sealed_secret)
          values (${workspace}, ${id}, ${createdAt}, ${url}, ${events}, ${sealedSecret})`);
        await addCursor(tx, cursorOf(workspace, id), tx.head());
        return true;
      }),

    get: async (workspace, id) => (isUuid(id) ? (await readWebhooks(db, workspace, id))[0] : undefined),

    list: (workspace) => readWebhooks(db, workspace),

    update: (workspace, id, { url, events, sealedSecret, previous, enabled }) =>
      write(workspace, async (tx) => {
        await tx.rawRows(sql`
          update threadline.webhooks
          set url = coalesce(${url}, url), events = coalesce(${events}, events),
            sealed_secret = coalesce(${sealedSecret}, sealed_secret), previous = coalesce(${previous}, previous)
          where workspace = ${workspace} and id = ${id}`);
        if (enabled !== undefined) await (enabled ? resumeCursor : pauseCursor)(tx, cursorOf(workspace, id));
      }),

    remove: (workspace, id) =>
      write(workspace, async (tx) => {
        await tx.rawRows(sql`delete from threadline.webhooks where workspace = ${workspace} and id = ${id}`);
        await removeCursor(tx, cursorOf(workspace, id));
      }),

    async addAttempt(workspace, id, { seq, at, durationMs, status, kind, error }) {
      await db.rawRows(sql`
        insert into threadline.webhook_attempts (workspace, webhook_id, seq, at, duration_ms, status, kind, error)
        select workspace, id, ${seq}, ${at}, ${durationMs}, ${status}, ${kind}, ${error}
        from threadline.webhooks
        where workspace = ${workspace} and id = ${id}
        on conflict do nothing`);
    },

    async listAttempts(workspace, id, { limit, cursor }) {
      const [at, seq] = cursor === undefined ? ["infinity", 0] : decodeCursor(cursor, ["time", "integer"]);
      const rows = await db.rawRows(sql<Attempt>`
        select seq, kind, at, duration_ms as "durationMs", status, error
        from threadline.webhook_attempts
        where workspace = ${workspace} and webhook_id = ${id} and (at, seq) < (${at}, ${seq})
        order by at desc, seq desc
        limit ${limit + 1}`);
      return pageOf(rows, limit, withoutNulls, (row) => [row.at, row.seq]);
    },
  };
}

async function readWebhooks(db: Session, workspace: string, id?: string): Promise<StoredWebhook[]> {
  const rows = await db.rawRows(sql<StoredWebhook>`
    select id, url, events, paused_at is null as enabled, failures, created_at as "createdAt",
      sealed_secret as "sealedSecret", previous
    from threadline.webhooks join threadline.consumer_cursors using (workspace)
    where workspace = ${workspace} and consumer = ${WEBHOOK_CONSUMERS} and member = id::text
      ${when(id, (wanted) => sql`id = ${wanted}`)}
    order by id`);
  return rows.map(withoutNulls);
}
