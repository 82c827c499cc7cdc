import type { Activity, Comment, ResourceRef, ThreadFilter } from "@threadline/domain";
import type { KnownMembers } from "../members/get-members.ts";
import type { Placed, Scan, Scanner } from "./window.ts";

export interface StoredThread {
  comment: Comment;
  replyCount: number;
  /** Oldest first. */
  lastReplies: Placed<Comment>[];
}

/** What one request reads a resource's timeline through. A store may have read all of it already. */
export interface OpenTimeline {
  title?: string;
  url?: string;
  /** The keys of the GitHub items that are linked to it, in order. */
  linkedItems: string[];
  /** Any profiles that came with it. */
  members?: KnownMembers;
  /** A thread stands where its top-level comment does. */
  threads: Scanner<StoredThread>;
  activities: Scanner<Activity>;
}

export interface TimelineStore {
  open(workspace: string, resource: ResourceRef, repliesEach: number, filter?: ThreadFilter): Promise<OpenTimeline>;
  scanReplies(root: Comment, scan: Scan): Promise<Placed<Comment>[]>;
}
