import type { Act, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "../resources/resource.ts";
import type { FollowState, FollowTarget, NewNotification } from "./notification.ts";

/** Its place in the log becomes the notification's id. */
export function notificationChange({ recipient, kind, event }: NewNotification): NewChange {
  const { at, actor, resourceType, resourceId, commentId, parentId } = event;
  return {
    kind: "notification.created",
    at,
    actor,
    recipient,
    resourceType,
    resourceId,
    commentId,
    parentId,
    notificationKind: kind,
  };
}

/** Tells one person's open pages that their inbox is not what it was. */
export function inboxChange(recipient: string, at: string, on?: ResourceRef): NewChange {
  return { kind: "inbox.changed", at, recipient, resourceType: on?.resourceType, resourceId: on?.resourceId };
}

export function followChange(target: FollowTarget, previous: FollowState | undefined, act: Act): NewChange {
  const { resourceType, resourceId, threadId: commentId } = target;
  return { kind: "follow.changed", ...act, recipient: act.actor, resourceType, resourceId, commentId, previous };
}
