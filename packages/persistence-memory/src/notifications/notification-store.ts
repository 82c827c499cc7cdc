import type { Inbox, NotificationStore } from "@threadline/application";
import {
  type FollowTarget,
  followChange,
  inboxChange,
  isSameResource,
  notificationChange,
  ResourceAccessPolicy,
  resourceName,
  type Tie,
} from "@threadline/domain";
import { compareKeys, sortedPage } from "../paging.ts";
import type { FollowRow, NotificationRow, Workspace, Workspaces } from "../workspaces.ts";

export function createNotificationStore(workspaces: Workspaces): NotificationStore {
  function rowsIn(inbox: Inbox): NotificationRow[] {
    const all = [...workspaces.of(inbox.workspace).comments.values()].flatMap((row) => [...row.notifications.values()]);
    return all.filter((row) => row.recipient === inbox.subject && ResourceAccessPolicy.canSee(inbox, row.on.item));
  }

  return {
    deleteTenant: async (workspace) => {
      const rows = workspaces.of(workspace);
      for (const { notifications } of rows.comments.values()) notifications.clear();
      rows.follows = [];
    },

    async tiesTo(workspace, targets) {
      const rows = workspaces.of(workspace);
      return targets.map((target) => [
        ...rows.follows
          .filter((row) => isFor(row, target))
          .map(({ subject, state, since }) => ({ subject, state, since })),
        ...joinedTies(rows, target.threadId),
      ]);
    },

    async deliver(workspace, notifications) {
      const rows = workspaces.of(workspace);
      for (const notification of notifications) {
        const { recipient, kind, event } = notification;
        const on = rows.comments.get(event.commentId);
        const known = on?.notifications.get(recipient);
        if (!on || (known && (known.kind === "comment_mention" || kind !== "comment_mention"))) continue;
        const id = rows.append(notificationChange(notification));
        const isRead = (rows.resource(event).markers.get(recipient)?.seq ?? 0) >= event.seq;
        on.notifications.set(recipient, {
          id,
          recipient,
          kind,
          on,
          createdAt: event.at,
          readAt: isRead ? event.at : undefined,
        });
      }
    },

    async list(inbox, query) {
      const all = rowsIn(inbox);
      const unread = all.filter((row) => !row.readAt);
      const order = { shape: ["integer"], keyOf: (row: NotificationRow) => [row.id], descending: true } as const;
      const page = sortedPage(query.unread ? unread : all, query, order, ({ id, kind, on, createdAt, readAt }) => {
        const { title, url } = workspaces.of(inbox.workspace).resources.get(resourceName(on.item))?.description ?? {};
        return { id, kind, comment: on.item, title, url, createdAt, readAt };
      });
      return { ...page, unreadCount: unread.length };
    },

    async setRead(inbox, which, read, at) {
      const changing = rowsIn(inbox)
        .filter((row) => ("ids" in which ? which.ids.includes(row.id) : row.id <= which.upTo))
        .filter((row) => Boolean(row.readAt) !== read);
      for (const row of changing) row.readAt = read ? at : undefined;
      if (changing.length > 0) workspaces.of(inbox.workspace).append(inboxChange(inbox.subject, at));
      return changing.length;
    },

    async follow(workspace, target, state, act) {
      const rows = workspaces.of(workspace);
      const known = rows.follows.find((row) => isFor(row, target) && row.subject === act.actor);
      if (known?.state === state || (target.threadId && !rows.comments.has(target.threadId))) return;
      const since = rows.append(followChange(target, act));
      rows.follows = rows.follows.filter((row) => row !== known);
      if (state) rows.follows.push({ ...target, subject: act.actor, state, since });
    },

    async listFollows(workspace, resource, subject) {
      return workspaces
        .of(workspace)
        .follows.filter((row) => isSameResource(row, resource) && row.subject === subject)
        .map(({ threadId, state }) => ({ threadId, state }))
        .sort((a, b) => compareKeys([a.threadId ?? ""], [b.threadId ?? ""]));
    },
  };
}

function isFor(row: FollowRow, target: FollowTarget): boolean {
  return isSameResource(row, target) && row.threadId === target.threadId;
}

function joinedTies(rows: Workspace, threadId: string | undefined): Tie[] {
  const thread = [...rows.comments.values()].filter(({ item }) => (item.parentId ?? item.id) === threadId);
  return thread.flatMap(({ item, seq }) =>
    [item.author, ...(item.mentions ?? [])].map((subject): Tie => ({ subject, state: "joined", since: seq })),
  );
}
