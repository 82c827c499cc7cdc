import {
  type CommentRow,
  commentOf,
  comments,
  groupBy,
  type NotificationRow,
  type NotificationStore,
  notifications,
  resources,
  type StoredInboxThread,
  type StoredNotification,
  unreadCounts,
  unreadCountsByResource,
} from "@threadline/application";
import { quoteOf, ResourceAccessPolicy, type Viewer } from "@threadline/domain";
import { isVisible } from "../access/access-store.ts";
import { type Order, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

const NEWEST_FIRST: Order<NotificationRow> = { shape: ["integer"], keyOf: ({ id }) => [id], descending: true };

export function createNotificationStore(workspaces: Workspaces): NotificationStore {
  function unreadOf(viewer: Viewer): number {
    const { workspace, subject: recipient } = viewer;
    const counts = !ResourceAccessPolicy.seesEverything(viewer)
      ? workspaces
          .rows(workspace, unreadCountsByResource, { recipient })
          .filter((row) => isVisible(workspaces, viewer, row))
      : workspaces.rows(workspace, unreadCounts, { recipient });
    return counts.reduce((sum, { unread }) => sum + unread, 0);
  }

  function visibleTo(viewer: Viewer): NotificationRow[] {
    return workspaces
      .rows(viewer.workspace, notifications, { recipient: viewer.subject })
      .filter((row) => isVisible(workspaces, viewer, row));
  }

  function stored(workspace: string, row: NotificationRow): StoredNotification {
    const { id, kind, commentId, resourceKey, createdAt, readAt } = row;
    const [comment] = workspaces.rows(workspace, comments, { id: commentId });
    const { title, url } = workspaces.rows(workspace, resources, { key: resourceKey })[0] ?? {};
    const quote = quoteOf(workspaces.rows(workspace, comments, { id: row.threadId })[0] as CommentRow);
    return { id, kind, comment: commentOf(comment as CommentRow), quote, title, url, createdAt, readAt };
  }

  return {
    countUnread: async (_workspace, viewers) => viewers.map(unreadOf),

    async list(viewer, query) {
      const found = visibleTo(viewer).filter((row) => !(query.unread && row.readAt));
      const page = sortedPage(found, query, NEWEST_FIRST, (row) => stored(viewer.workspace, row));
      return { ...page, unreadCount: unreadOf(viewer) };
    },

    async listThreads(viewer, query) {
      const oldestFirst = visibleTo(viewer).sort((a, b) => a.id - b.id);
      const threads = [...groupBy(oldestFirst, ({ threadId }) => threadId).values()]
        .map((rows) => ({ ...(rows.at(-1) as NotificationRow), unread: rows.filter(({ readAt }) => !readAt) }))
        .filter(({ unread }) => !query.unread || unread.length > 0);
      const page = sortedPage<(typeof threads)[number], StoredInboxThread>(
        threads,
        query,
        NEWEST_FIRST,
        ({ unread, ...latest }) => {
          const toOpen = unread.find(({ kind }) => kind === "comment_mention") ?? unread[0] ?? latest;
          const thread = { unreadInThread: unread.length, latestId: latest.id, latestAt: latest.createdAt };
          return { ...stored(viewer.workspace, toOpen), ...thread };
        },
      );
      return { ...page, unreadCount: unreadOf(viewer) };
    },

    async answeredIds(workspace, { recipient, threadId, seq, upToId }, limit) {
      const where = {
        recipient,
        threadId,
        id: { atMost: upToId },
        eventSeq: { atMost: seq },
        readAt: { isSet: false },
      };
      return workspaces
        .rows(workspace, notifications, where)
        .slice(0, limit)
        .map(({ commentId }) => commentId);
    },
  };
}
