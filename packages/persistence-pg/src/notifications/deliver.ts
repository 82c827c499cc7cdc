import { type NewNotification, notificationChange } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceKey } from "../database/keys.ts";

/** Takes at most one notification for a person and comment. */
export async function deliver(db: WriteSession, workspace: string, notifications: NewNotification[]): Promise<void> {
  const given = notifications.map(({ recipient, kind, event }, place) => ({
    place,
    recipient,
    kind,
    seq: event.seq,
    at: event.at,
    comment_id: event.commentId,
    key: resourceKey(event),
  }));
  const delivered = await db.rawRows(sql<{ place: number }>`
    with fresh as (
      select given.*, comment.*, ${db.head()}::bigint + row_number() over (order by place) as id
      from json_to_recordset(${JSON.stringify(given)}) as given (
        place integer, recipient text, kind text, seq bigint, at timestamptz, comment_id uuid, key uuid
      ),
      lateral (
        select resource_type, resource_id from threadline.comments
        where workspace = ${workspace} and id = given.comment_id
        limit 1
      ) comment
      where coalesce((
        select given.kind = 'comment_mention' and known.kind <> 'comment_mention'
        from threadline.notifications known
        where workspace = ${workspace} and comment_id = given.comment_id and recipient = given.recipient
      ), true)
    ),
    stored as (
      insert into threadline.notifications (
        workspace, comment_id, recipient, id, resource_key, created_at, read_at, kind, resource_type, resource_id
      )
      select ${workspace}::text, comment_id, recipient, id, key, at,
        (
          select at from threadline.readers
          where workspace = ${workspace} and resource_key = key and subject = recipient and marker_seq >= seq
        ),
        kind, resource_type, resource_id
      from fresh
      on conflict (comment_id, workspace, recipient) do update
      set id = excluded.id, kind = excluded.kind, created_at = excluded.created_at, read_at = excluded.read_at
    )
    select place from fresh order by place`);
  for (const { place } of delivered) db.append(notificationChange(notifications[place] as NewNotification));
}

/** Splits where a person and comment come again, and so that no transaction holds the workspace for long. */
export function* deliveriesOf(notifications: NewNotification[]): Iterable<NewNotification[]> {
  let batch = new Map<string, NewNotification>();
  for (const notification of notifications) {
    const key = notification.event.commentId + notification.recipient;
    if (batch.has(key) || batch.size === 500) {
      yield [...batch.values()];
      batch = new Map();
    }
    batch.set(key, notification);
  }
  yield [...batch.values()];
}
