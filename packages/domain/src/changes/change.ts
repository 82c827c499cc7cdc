import type { FollowState, NotificationKind } from "../notifications/notification.ts";
import type { ResourceRef } from "../resources/resource.ts";

export const CHANGE_KINDS = [
  "comment.created",
  "comment.edited",
  "comment.resolved",
  "comment.reopened",
  "comment.moved",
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
  "erasure.finished",
  "members.imported",
  "grants.changed",
  "group.updated",
  "group.deleted",
  "membership.changed",
  "guests.changed",
  "access.changed",
  "notification.created",
  "notification.unread",
  "inbox.changed",
  "follow.changed",
  "github.updated",
  "github.linked",
  "github.unlinked",
] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Who made a write, and when. */
export interface Act {
  actor: string;
  at: string;
}

interface AboutComment extends Act, ResourceRef {
  commentId: string;
  parentId?: string;
}

/** A change that is one person's own business. */
interface Personal {
  at: string;
  recipient: string;
}

export interface CommentChange extends AboutComment {
  kind: Extract<ChangeKind, `${"comment" | "revisions" | "reaction"}.${string}`>;
  /** Those whom a create or an edit added to the comment's mentions, or was the first to reach. */
  mentioned?: string[];
  mentionedGroups?: string[];
  /** An edit took a person or a group out of them. */
  dropsMentions?: true;
  /** Its author has not seen the whole thread, so it reads none of their notifications. */
  isAway?: true;
  /** An agent's reply reads none of its notifications after this id, since its inbox had not shown them. */
  listedUpTo?: number;
  /** Whose comment a deletion removed. */
  author?: string;
}

export interface ResourceChange extends Act, ResourceRef {
  kind: "resource.described" | "resource.purged" | "resource.imported";
}

/** What a write did. It holds ids and never text, so deleted text has no second home. */
export type NewChange =
  | CommentChange
  | ResourceChange
  | (Act & ResourceRef & { kind: "activity.created"; activityId: string })
  | (Act & ResourceRef & Personal & { kind: "resource.read" })
  | { kind: "member.updated"; at: string; member: string }
  | (Act & { kind: "member.deactivated" | "member.reactivated" | "member.erased"; member: string })
  | { kind: "erasure.finished"; at: string }
  | (Act & { kind: "members.imported" | "guests.changed" })
  | (Act & { kind: "group.updated" | "group.deleted" | "membership.changed"; group: string })
  // A list that follows a transferred GitHub item has no actor.
  | (ResourceRef & { kind: "grants.changed"; at: string; actor?: string })
  // It is for its recipient, or the members of its groups, or else everybody. With `isPublic`, it is also for all who
  // see resources that have no list. `only` holds resources' names.
  | { kind: "access.changed"; at: string; recipient?: string; groups?: string[]; isPublic?: true; only?: string[] }
  | (AboutComment & Personal & { kind: "notification.created"; notificationKind: NotificationKind })
  // Its place in the log is the id of its digest.
  | (Personal & { kind: "notification.unread" })
  | (Partial<ResourceRef> & Personal & { kind: "inbox.changed" })
  // `previous` lets a feed that lags see the choice as it was.
  | (Act & ResourceRef & Personal & { kind: "follow.changed"; commentId?: string; previous?: FollowState })
  | (ResourceRef & { kind: "github.updated"; at: string; githubItem: string })
  | (Act & ResourceRef & { kind: "github.linked" | "github.unlinked"; githubItem: string });

/**
 * A place in a workspace's log. `seq` counts from 1, without gaps, in commit order. A restore or a failover can give a
 * seq out again, so each commit also has a random `tag`, which tells the two histories apart.
 */
export interface LogPosition {
  seq: number;
  tag: number;
}

export const LOG_START: LogPosition = { seq: 0, tag: 0 };

type FieldOf<Union> = Union extends unknown ? keyof Union : never;

/** Lets code read a field that only some kinds have, without first asking for the kind. */
type WithAllFields<Kind, All = Kind> = Kind extends unknown
  ? Kind & { [Field in Exclude<FieldOf<All>, keyof Kind>]?: undefined }
  : never;

export type Change = WithAllFields<NewChange> & LogPosition & { previousTag: number };

export function isNextAfter(change: Change, { seq, tag }: LogPosition): boolean {
  return change.seq === seq + 1 && change.previousTag === tag;
}

export function isSameLogPosition(a: LogPosition, b: LogPosition): boolean {
  return a.seq === b.seq && a.tag === b.tag;
}
