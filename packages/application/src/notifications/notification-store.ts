import type { Comment, NotificationKind, Viewer } from "@threadline/domain";
import type { KnownMembers } from "../members/get-members.ts";
import type { Page, PageRequest } from "../paging.ts";

export interface StoredNotification {
  id: number;
  kind: NotificationKind;
  comment: Comment;
  /** Of its thread's anchor, or at least the start of that. */
  quote?: string;
  title?: string;
  url?: string;
  createdAt: string;
  readAt?: string;
}

/** A thread, as the notification to open: its oldest unread mention, or else its oldest unread, or else its newest. */
export interface StoredInboxThread extends StoredNotification {
  unreadInThread: number;
  latestId: number;
  latestAt: string;
}

export interface StoredInbox<Item = StoredNotification> extends Page<Item> {
  unreadCount: number;
  /** Any profiles that came with it. */
  members?: KnownMembers;
}

export interface InboxQuery extends PageRequest {
  unread?: boolean;
}

/** Somebody's reply in a thread, with its place in the log. */
export interface Answer {
  recipient: string;
  threadId: string;
  seq: number;
  /** The newest notification that it can be an answer to. */
  upToId: number;
}

export interface NotificationStore {
  /** One person's notifications, as far as they may see them, newest first. The count and the list agree. */
  list(viewer: Viewer, query: InboxQuery): Promise<StoredInbox>;
  /** The same with one item for each thread, in the order of their newest notifications. */
  listThreads(viewer: Viewer, query: InboxQuery): Promise<StoredInbox<StoredInboxThread>>;
  /** Of up to `limit` comments from before the answer, about which its author has an unread notification in its thread. */
  answeredIds(workspace: string, answer: Answer, limit: number): Promise<string[]>;
  /** For each viewer, how many unread notifications they may see. It is one query for all of them. */
  countUnread(workspace: string, viewers: Viewer[]): Promise<number[]>;
}
