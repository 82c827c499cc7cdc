import type {
  Act,
  Comment,
  FollowState,
  FollowTarget,
  NewNotification,
  NotificationKind,
  ResourceRef,
  ResourceScope,
  Tie,
} from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Page, PageRequest } from "../paging.ts";

/** One person's notifications, as far as their token can see them. */
export interface Inbox {
  workspace: string;
  subject: string;
  scope?: ResourceScope;
}

export interface StoredNotification {
  id: number;
  kind: NotificationKind;
  comment: Comment;
  title?: string;
  url?: string;
  createdAt: string;
  readAt?: string;
}

export interface InboxQuery extends PageRequest {
  unread?: boolean;
}

export type NotificationSelection = { ids: number[] } | { upTo: number };

export interface Follow {
  threadId?: string;
  state: FollowState;
}

/** A notification holds no text, and goes with its comment. */
export interface NotificationStore extends TenantData {
  /** The ties to each target, in the order asked. */
  tiesTo(workspace: string, targets: FollowTarget[]): Promise<Tie[][]>;
  /**
   * Safe to repeat: a person has one notification for a comment, and only a mention replaces another kind. One for a
   * comment that has gone is dropped, and one that the recipient's read marker has passed arrives read.
   */
  deliver(workspace: string, notifications: NewNotification[]): Promise<void>;
  /** Newest first. */
  list(inbox: Inbox, query: InboxQuery): Promise<Page<StoredNotification> & { unreadCount: number }>;
  /** Returns how many changed. */
  setRead(inbox: Inbox, which: NotificationSelection, read: boolean, at: string): Promise<number>;
  /** Without a state, takes the actor's choice back. */
  follow(workspace: string, target: FollowTarget, state: FollowState | undefined, act: Act): Promise<void>;
  /** The subject's choices on a resource: for the whole of it first, then by thread id. */
  listFollows(workspace: string, resource: ResourceRef, subject: string): Promise<Follow[]>;
}
