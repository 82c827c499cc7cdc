import type { Comment, NotificationKind, Viewer } from "@threadline/domain";
import type { KnownMembers } from "../members/get-members.ts";
import type { Page, PageRequest } from "../paging.ts";

export interface StoredNotification {
  id: number;
  kind: NotificationKind;
  comment: Comment;
  title?: string;
  url?: string;
  createdAt: string;
  readAt?: string;
}

export interface StoredInbox extends Page<StoredNotification> {
  unreadCount: number;
  /** Any profiles that came with it. */
  members?: KnownMembers;
}

export interface InboxQuery extends PageRequest {
  unread?: boolean;
}

export interface NotificationStore {
  /** One person's notifications, as far as they may see them, newest first. The count and the list agree. */
  list(viewer: Viewer, query: InboxQuery): Promise<StoredInbox>;
  /** For each viewer, how many unread notifications they may see. It is one query for all of them. */
  countUnread(workspace: string, viewers: Viewer[]): Promise<number[]>;
}
