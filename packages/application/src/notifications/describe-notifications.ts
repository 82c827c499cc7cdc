import { fileNamesOf, type Member, type NotificationKind, type Viewer } from "@threadline/domain";
import type { KnownMembers } from "../members/get-members.ts";
import { mentionNames, namesBehind } from "../members/names-behind.ts";
import type { Context } from "../ports.ts";
import type { ResourceDescription } from "../resources/resource-store.ts";
import { mapInTurns } from "../slices.ts";
import type { StoredNotification } from "./notification-store.ts";

export interface Notification {
  id: string;
  kind: NotificationKind;
  actor: Member & { name: string };
  preview: string;
  quote?: string;
  link: ResourceDescription & { commentId: string };
  threadId: string;
  createdAt: string;
  readAt?: string;
}

/** Names and previews are made now, from the comment as it is, so that edited or deleted text has no second home. */
export async function describeNotifications(
  context: Context,
  viewer: Viewer,
  items: StoredNotification[],
  known: KnownMembers | undefined,
): Promise<Notification[]> {
  // A notification names nobody who has reacted or resolved.
  const named = items.map(({ comment }) => ({ ...comment, resolvedBy: undefined, reactions: [] }));
  const names = await namesBehind(context, viewer, named, [], known);
  const members = new Map(names.members.map((member) => [member.subject, member]));
  const mentionedIn = mentionNames(names);

  return mapInTurns(items, ({ id, kind, comment, quote, title, url, createdAt, readAt }) => {
    const { author, body, resourceType, resourceId } = comment;
    const actor = members.get(author);
    return {
      id: String(id),
      kind,
      actor: { ...actor, subject: author, name: actor?.name ?? author },
      preview: context.markdown.previewOf(body, mentionedIn(comment), fileNamesOf(comment)),
      quote: quote && context.markdown.shortLine(quote),
      link: { resourceType, resourceId, commentId: comment.id, title, url },
      threadId: comment.parentId ?? comment.id,
      createdAt,
      readAt,
    };
  });
}
