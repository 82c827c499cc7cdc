import type { Act, Activity, Comment, ResourceRef } from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Idempotency } from "../receipts/receipt-store.ts";
import type { Placed, Position, Scan } from "./window.ts";

export interface StoredThread {
  comment: Comment;
  replyCount: number;
  /** Oldest first. */
  lastReplies: Placed<Comment>[];
}

export interface TimelineStore extends TenantData {
  /** False if the key is taken. */
  addActivity(activity: Activity, act: Act, idempotency?: Idempotency): Promise<boolean>;
  getActivity(workspace: string, id: string): Promise<Activity | undefined>;
  scanActivities(workspace: string, resource: ResourceRef, scan: Scan): Promise<Placed<Activity>[]>;
  /** A thread stands where its top-level comment does. */
  scanThreads(workspace: string, resource: ResourceRef, scan: Scan, replies: number): Promise<Placed<StoredThread>[]>;
  scanReplies(root: Comment, scan: Scan): Promise<Placed<Comment>[]>;
  positionOf(workspace: string, commentId: string): Promise<Position | undefined>;
}
