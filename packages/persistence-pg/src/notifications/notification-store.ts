import {
  decodeCursor,
  type NotificationStore,
  pageOf,
  type StoredInbox,
  type StoredNotification,
} from "@threadline/application";
import { type Member, quoteOf, type ResourceRef } from "@threadline/domain";
import type { Adapter } from "../adapter.ts";
import { type CommentColumns, toComment } from "../comments/comment-row.ts";
import { answeredIds } from "./answered-ids.ts";
import { countUnread } from "./count-unread.ts";
import { type InboxRow, inboxReader } from "./inbox-reader.ts";
import { EACH_THREAD, RECENT_THREADS } from "./list-threads.ts";
import { EACH_NOTIFICATION } from "./select-inbox.ts";

export function createNotificationStore(adapter: Adapter): NotificationStore {
  const { db, fair } = adapter;
  const singly = inboxReader(adapter, EACH_NOTIFICATION);
  const byThread = inboxReader(adapter, EACH_THREAD, RECENT_THREADS);

  return {
    countUnread: (workspace, viewers) => fair.run(`${workspace}\0unread`, () => countUnread(db, workspace, viewers)),
    answeredIds: answeredIds(db),

    async list(viewer, { limit, cursor, unread }) {
      const before = placeOf(cursor);
      const rows =
        (unread ? undefined : await singly.readShared(viewer, before, limit + 1)) ??
        (await singly.readAlone(viewer, before, limit + 1, unread));
      return inboxOf(rows, limit, (row) => toNotification(viewer.workspace, row));
    },

    async listThreads(viewer, { limit, cursor, unread }) {
      const before = placeOf(cursor);
      const rows =
        (unread || cursor ? undefined : await byThread.readShared(viewer, before, limit + 1)) ??
        (await byThread.readAlone(viewer, before, limit + 1, unread));
      return inboxOf(rows, limit, (row) => {
        const { unreadInThread, latestId, latestAt } = row as Required<InboxRow>;
        return Object.assign(toNotification(viewer.workspace, row), { unreadInThread, latestId, latestAt });
      });
    },
  };
}

function placeOf(cursor: string | undefined): number {
  return cursor === undefined ? Number.MAX_SAFE_INTEGER : decodeCursor(cursor, ["integer"])[0];
}

function inboxOf<Item>(rows: InboxRow[], limit: number, toItem: (row: InboxRow) => Item): StoredInbox<Item> {
  // An empty page has one row, which carries the count alone.
  const found = rows.filter(({ notificationId }) => notificationId !== undefined);
  const members = new Map<string, Member>();
  for (const row of found) for (const member of row.members ?? []) members.set(member.subject, member);
  const { items, nextCursor } = pageOf(found, limit, toItem, ({ latestId }) => [latestId as number]);
  return { items, nextCursor, unreadCount: rows[0]?.unreadCount ?? 0, members };
}

function toNotification(workspace: string, row: InboxRow): StoredNotification {
  const { notificationId: id, kind, notifiedAt: createdAt, readAt, title, url } = row;
  const comment = toComment(workspace, row as ResourceRef, row as CommentColumns);
  const quote = row.rootQuote ?? quoteOf(comment);
  return { id, kind, comment, quote, title, url, createdAt, readAt } as StoredNotification;
}
