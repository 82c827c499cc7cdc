import type { LogPosition, MemberStatus, ResourceRef } from "@threadline/domain";

/** What a change can make stale. */
export type Eviction =
  /** Its resource's lists and timelines. */
  | "pages"
  /** The same, but for the pages that a comment added at the end cannot change. */
  | "unsettledPages"
  /** Its resource's counts, and how far people have read it. */
  | "tallies"
  /** Only how far its actor has read it. */
  | "reader"
  /** Its recipient's inbox, or everybody's. */
  | "inbox"
  | "everyInbox"
  /** Its member's status, and all that may show their name. */
  | "member"
  | "everything";

/** The parts of a workspace's cache. An inbox is kept under `inboxOf` its person, and the rest under a resource. */
export type CacheArea = "lists" | "timelines" | "tallies" | "inboxes";

/** The variant of a tally that is not one person's. No subject is empty. */
export const EVERYBODY = "";

/** A text, or bytes. Settled bytes, such as a full page, are not changed by a comment that is added after them. */
export type Cacheable = string | { byteLength: number; isSettled?: boolean };

/** Gives what `load` gave for this resource and variant, unless a change has evicted it since. */
export type Remember = <Value extends Cacheable>(
  area: CacheArea,
  resource: ResourceRef,
  variant: string,
  load: (resource: ResourceRef) => Promise<Value>,
) => Value | Promise<Value>;

/** A workspace and its cached reads, no older than the moment at which it was asked for. */
export interface WorkspaceView {
  isDeleted: boolean;
  head: LogPosition;
  /** False if `remember` would only load. */
  isCaching: boolean;
  /** While two views have the same, every member has the same status in both. */
  statusVersion: number;
  statusOf(subject: string): MemberStatus | undefined | Promise<MemberStatus | undefined>;
  remember: Remember;
}

export function inboxOf(subject: string): ResourceRef {
  return { resourceType: "inbox", resourceId: subject };
}
