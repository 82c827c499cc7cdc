import type { Act, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "../resources/resource.ts";

export const NOTIFICATION_KINDS = ["comment_mention", "comment_reply", "comment_created"] as const;

export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

export const FOLLOW_STATES = ["following", "muted"] as const;

export type FollowState = (typeof FOLLOW_STATES)[number];

/** A whole resource, or one thread on it. */
export interface FollowTarget extends ResourceRef {
  threadId?: string;
}

/** A comment that was posted, or edited to mention somebody new. */
export interface CommentEvent extends ResourceRef {
  seq: number;
  at: string;
  actor: string;
  commentId: string;
  parentId?: string;
  isEdit: boolean;
  mentioned: string[];
}

export interface NewNotification {
  recipient: string;
  kind: NotificationKind;
  event: CommentEvent;
}

/** Its place in the log becomes the notification's id. */
export function notificationChange({ recipient, kind, event }: NewNotification): NewChange {
  const { at, actor, resourceType, resourceId, commentId, parentId } = event;
  const ids = { resourceType, resourceId, commentId, parentId };
  return { kind: "notification.created", at, actor, recipient, ...ids, notificationKind: kind };
}

/** Tells one person's open pages that their inbox is not what it was. */
export function inboxChange(recipient: string, at: string, on?: ResourceRef): NewChange {
  return { kind: "inbox.changed", at, recipient, resourceType: on?.resourceType, resourceId: on?.resourceId };
}

export function followChange({ resourceType, resourceId, threadId }: FollowTarget, act: Act): NewChange {
  return { kind: "follow.changed", ...act, recipient: act.actor, resourceType, resourceId, commentId: threadId };
}
