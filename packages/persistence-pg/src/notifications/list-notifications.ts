import {
  decodeCursor,
  type Inbox,
  type InboxQuery,
  type Page,
  pageOf,
  type StoredNotification,
} from "@threadline/application";
import type { NotificationKind, ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import { type CommentRow, commentColumns, resourceColumns, toComment } from "../comments/comment-row.ts";
import { type Clause, when, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { namedKeys } from "../database/keys.ts";

interface NotificationRow extends CommentRow, ResourceRef {
  unread_count: number;
  /** Null on the one row of an empty page, which carries the count alone. */
  notification_id: number | null;
  kind: NotificationKind;
  notified_at: string;
  read_at: string | null;
  title: string | null;
  url: string | null;
}

/** One statement, so that the count and the list agree. */
export async function listNotifications(
  db: Session,
  inbox: Inbox,
  { limit, cursor, unread }: InboxQuery,
): Promise<Page<StoredNotification> & { unreadCount: number }> {
  const { workspace } = inbox;
  const [before] = cursor === undefined ? [Number.MAX_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
  const newest = (which: Clause): Clause => sql`(
    select id, comment_id, resource_key, kind, created_at, read_at
    from threadline.notifications
    where ${inInbox(inbox)} and ${which} and id < ${before}
    order by id desc
    limit ${limit + 1}
  )`;
  const states = [sql`read_at is null`, ...(unread ? [] : [sql`read_at is not null`])];
  const newestOf = (which: Clause): Clause =>
    sql.join(
      states.map((state) => newest(sql`${which} and ${state}`)),
      sql` union all `,
    );
  const keys = namedKeys(inbox.scope);
  // A token that names its resources may see few of the person's notifications, so each resource is looked up.
  const candidates = keys
    ? sql`select found.* from unnest(${keys}::uuid[]) as named (key), lateral (${newestOf(sql`resource_key = key`)}) found`
    : newestOf(sql`true`);
  const rows = await db.rawRows(sql<NotificationRow>`
    select unread_count, page.id as notification_id, kind, page.created_at as notified_at, read_at, comment.*, resource.*
    from (select coalesce((${unreadCount(inbox)}), 0) as unread_count offset 0) counted
    left join (select * from (${candidates}) candidates order by id desc limit ${limit + 1}) page on true
    left join lateral (
      select ${commentColumns}, ${resourceColumns} from threadline.comments
      where workspace = ${workspace} and id = page.comment_id
      limit 1
    ) comment on true
    left join lateral (
      select title, url from threadline.resources where workspace = ${workspace} and key = page.resource_key limit 1
    ) resource on true
    order by page.id desc`);

  const toNotification = (row: NotificationRow): StoredNotification => ({
    id: row.notification_id as number,
    kind: row.kind,
    comment: toComment(workspace, row, row),
    title: row.title ?? undefined,
    url: row.url ?? undefined,
    createdAt: row.notified_at,
    readAt: row.read_at ?? undefined,
  });
  const found = rows.filter((row) => row.notification_id !== null);
  const page = pageOf(found, limit, toNotification, (row) => [row.notification_id as number]);
  return { ...page, unreadCount: rows[0]?.unread_count ?? 0 };
}

export function inInbox({ workspace, subject, scope }: Inbox): Clause {
  return sql`workspace = ${workspace} and recipient = ${subject} ${when(scope, withinScope)}`;
}

function unreadCount({ workspace, subject, scope }: Inbox): Clause {
  return sql`
    select sum(unread) from threadline.${sql.raw(scope ? "unread_counts_by_resource" : "unread_counts")}
    where ${inInbox({ workspace, subject, scope })}
      ${when(namedKeys(scope), (keys) => sql`resource_key = any (${keys}::uuid[])`)}`;
}
