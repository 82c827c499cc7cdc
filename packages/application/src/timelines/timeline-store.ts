import type { Activity, Comment, ResourceRef } from "@threadline/domain";
import type { Placed, Scan } from "./window.ts";

export interface StoredThread {
  comment: Comment;
  replyCount: number;
  /** Oldest first. */
  lastReplies: Placed<Comment>[];
}

export interface TimelineStore {
  scanActivities(workspace: string, resource: ResourceRef, scan: Scan): Promise<Placed<Activity>[]>;
  /** A thread stands where its top-level comment does. */
  scanThreads(workspace: string, resource: ResourceRef, scan: Scan, replies: number): Promise<Placed<StoredThread>[]>;
  scanReplies(root: Comment, scan: Scan): Promise<Placed<Comment>[]>;
}
