import type { LogPosition, MemberStatus, ResourceRef } from "@threadline/domain";

/** What a change makes stale. `resourceEnd` only adds at the end of its resource, which spares the full pages before. */
export type Eviction = "nothing" | "resourceEnd" | "resource" | "member" | "everything";

/** A text, or bytes. Settled bytes, such as a full page, are not changed by a comment that is added after them. */
export type Cacheable = string | { byteLength: number; isSettled?: boolean };

/** Gives what `load` gave for this resource and variant, unless the resource has changed since. */
export type Remember = <Value extends Cacheable>(
  resource: ResourceRef,
  variant: string,
  load: (resource: ResourceRef) => Promise<Value>,
) => Value | Promise<Value>;

/** A workspace and its cached reads, no older than the moment at which it was asked for. */
export interface WorkspaceView {
  isDeleted: boolean;
  head: LogPosition;
  statusOf(subject: string): MemberStatus | undefined | Promise<MemberStatus | undefined>;
  remember: Remember;
}
