import type { NotificationKind } from "../notifications/notification.ts";

export const CHANGE_KINDS = [
  "comment.created",
  "comment.edited",
  "comment.resolved",
  "comment.reopened",
  "comment.redacted",
  "comment.deleted",
  "revisions.purged",
  "reaction.added",
  "reaction.removed",
  "activity.created",
  "resource.described",
  "resource.purged",
  "resource.read",
  "resource.imported",
  "member.updated",
  "member.deactivated",
  "member.reactivated",
  "member.erased",
  "notification.created",
  "inbox.changed",
  "follow.changed",
  "github.updated",
  "github.linked",
  "github.unlinked",
] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** What a write did. It holds ids and never text, so deleted text has no second home. */
export interface NewChange {
  kind: ChangeKind;
  at: string;
  actor?: string;
  /** Set on a change that is one person's own business. */
  recipient?: string;
  resourceType?: string;
  resourceId?: string;
  commentId?: string;
  parentId?: string;
  /** Those whom this write mentioned for the first time. */
  mentioned?: string[];
  activityId?: string;
  notificationKind?: NotificationKind;
  member?: string;
  /** An item's key. Only those who may see the item see the change. */
  githubItem?: string;
}

export interface Change extends NewChange {
  /** Its place in the workspace's log: from 1, without gaps, in commit order. */
  seq: number;
}

/** Who made a write, and when. */
export interface Act {
  actor: string;
  at: string;
}
