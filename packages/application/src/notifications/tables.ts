import type { FollowState, NotificationKind } from "@threadline/domain";
import type { KeyedResource } from "../storage/keys.ts";
import { defineTable } from "../storage/table.ts";

/** It holds no text, and goes with its comment. */
export interface NotificationRow extends KeyedResource {
  commentId: string;
  recipient: string;
  /** The place in the log of the change which announced it. */
  id: number;
  threadId: string;
  /** The place in the log of the post or edit that it tells of. For one that was imported, it is its id. */
  eventSeq: number;
  kind: NotificationKind;
  createdAt: string;
  readAt?: string;
}

export const notifications = defineTable<NotificationRow>()({
  name: "notifications",
  key: ["commentId", "recipient"],
  parent: { table: "comments", field: "commentId" },
  ofResource: null,
  ofSubject: null,
  expires: null,
});

/**
 * So that a bell costs the same however many notifications there are. A person's count is the sum of their rows: the
 * total, whose `writeId` is 0, and for a short while a correction from a large write.
 */
export const unreadCounts = defineTable<{ recipient: string; writeId: number; unread: number }>()({
  name: "unreadCounts",
  key: ["recipient", "writeId"],
  counts: ["unread"],
  isShared: true,
  ofResource: null,
  ofSubject: (recipient) => ({ recipient, unread: 0 }),
  expires: null,
});

/** The same for somebody who sees only some resources. A row is deleted when it reaches zero. */
export const unreadCountsByResource = defineTable<KeyedResource & { recipient: string; unread: number }>()({
  name: "unreadCountsByResource",
  key: ["recipient", "resourceKey"],
  counts: ["unread"],
  ofResource: null,
  ofSubject: null,
  expires: null,
});

/** The id of the newest notification that an agent's inbox has shown it, or 0. */
export const agentInboxes = defineTable<{ recipient: string; listedUpTo: number }>()({
  name: "agentInboxes",
  key: ["recipient"],
  ofResource: null,
  ofSubject: (recipient) => ({ recipient }),
  expires: null,
});

export interface FollowRow extends KeyedResource {
  /** A thread's id, or the resource's own key for a choice about the whole of it. */
  target: string;
  subject: string;
  state: FollowState;
}

export const follows = defineTable<FollowRow>()({
  name: "follows",
  key: ["resourceKey", "target", "subject"],
  ofResource: (resourceKey) => ({ resourceKey }),
  ofSubject: (subject) => ({ subject }),
  expires: null,
});

/** Somebody who has written in a thread or been mentioned in it. */
export interface ParticipantRow {
  resourceKey: string;
  threadId: string;
  subject: string;
  /** The place in the log at which they joined. */
  since: number;
  /** The comment that mentions them, while that is their only part in the thread. */
  mentionedIn?: string;
}

export const participants = defineTable<ParticipantRow>()({
  name: "participants",
  key: ["resourceKey", "threadId", "subject"],
  ofResource: (resourceKey) => ({ resourceKey }),
  ofSubject: (subject) => ({ subject }),
  expires: null,
});
