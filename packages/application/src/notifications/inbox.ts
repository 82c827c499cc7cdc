import { badRequest, type Caller, invalidField, type Member, type NotificationKind } from "@threadline/domain";
import { membersBehind } from "../members/members-behind.ts";
import type { Context } from "../ports.ts";
import type { ResourceDescription } from "../resources/resource-store.ts";
import type { InboxQuery, NotificationSelection } from "./notification-store.ts";

export interface Notification {
  id: string;
  kind: NotificationKind;
  actor: Member & { name: string };
  preview: string;
  link: ResourceDescription & { commentId: string };
  threadId: string;
  createdAt: string;
  readAt?: string;
}

/** Names and previews are made now, from the comment as it is, so that edited or deleted text has no second home. */
export async function listNotifications(
  context: Context,
  caller: Caller,
  query: InboxQuery,
): Promise<{ notifications: Notification[]; unreadCount: number; nextCursor?: string }> {
  const { items, unreadCount, nextCursor } = await context.stores.notifications.list(caller, query);
  const comments = items.map((item) => item.comment);
  const members = new Map((await membersBehind(context, caller, comments)).map((member) => [member.subject, member]));
  const nameOf = (subject: string): string => members.get(subject)?.name ?? subject;

  const notifications = items.map(({ id, kind, comment, title, url, createdAt, readAt }): Notification => {
    const { author, body, mentions = [], resourceType, resourceId } = comment;
    return {
      id: String(id),
      kind,
      actor: { ...members.get(author), subject: author, name: nameOf(author) },
      preview: context.markdown.previewOf(body, new Map(mentions.map((subject) => [subject, nameOf(subject)]))),
      link: { resourceType, resourceId, commentId: comment.id, title, url },
      threadId: comment.parentId ?? comment.id,
      createdAt,
      readAt,
    };
  });
  return { notifications, unreadCount, nextCursor };
}

export interface ReadNotifications {
  ids?: string[];
  all?: true;
  upTo?: string;
}

export async function readNotifications(
  { stores, clock }: Context,
  caller: Caller,
  input: ReadNotifications,
): Promise<{ read: number }> {
  return { read: await stores.notifications.setRead(caller, selectionOf(input), true, clock.now()) };
}

export async function unreadNotifications(
  { stores, clock }: Context,
  caller: Caller,
  input: { ids: string[] },
): Promise<{ unread: number }> {
  return { unread: await stores.notifications.setRead(caller, selectionOf(input), false, clock.now()) };
}

function selectionOf({ ids, all, upTo }: ReadNotifications): NotificationSelection {
  if ((ids === undefined) === (all === undefined)) throw badRequest('Send either "ids" or "all": true.');
  if (upTo !== undefined && !(all && isId(upTo))) throw invalidField("upTo", 'takes a notification\'s id, with "all"');
  return ids ? { ids: ids.filter(isId).map(Number) } : { upTo: Number(upTo ?? Number.MAX_SAFE_INTEGER) };
}

function isId(text: string): boolean {
  return /^\d{1,15}$/.test(text);
}
