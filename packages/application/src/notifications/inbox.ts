import type { Caller } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { describeNotifications, type Notification } from "./describe-notifications.ts";
import { noteListed } from "./note-listed.ts";
import type { InboxQuery } from "./notification-store.ts";

export interface NotificationThread {
  threadId: string;
  unreadCount: number;
  latestId: string;
  latestAt: string;
  notification: Notification;
}

export async function listNotifications(
  context: Context,
  caller: Caller,
  query: InboxQuery,
): Promise<{ notifications: Notification[]; unreadCount: number; nextCursor?: string }> {
  const viewer = await context.access.viewerOf(caller);
  const { items, unreadCount, nextCursor, members } = await context.stores.notifications.list(viewer, query);
  if (caller.agent) await noteListed(context, caller, items[0]?.id);
  return { notifications: await describeNotifications(context, viewer, items, members), unreadCount, nextCursor };
}

export async function listNotificationThreads(
  context: Context,
  caller: Caller,
  query: InboxQuery,
): Promise<{ threads: NotificationThread[]; unreadCount: number; nextCursor?: string }> {
  const viewer = await context.access.viewerOf(caller);
  const { items, unreadCount, nextCursor, members } = await context.stores.notifications.listThreads(viewer, query);
  if (caller.agent) await noteListed(context, caller, items[0]?.latestId);
  const described = await describeNotifications(context, viewer, items, members);
  const threads = items.map(({ unreadInThread, latestId, latestAt }, index) => {
    const notification = described[index] as Notification;
    return {
      threadId: notification.threadId,
      unreadCount: unreadInThread,
      latestId: String(latestId),
      latestAt,
      notification,
    };
  });
  return { threads, unreadCount, nextCursor };
}
