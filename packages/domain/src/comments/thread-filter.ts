import type { Comment, Metadata, ThreadStatus } from "./comment.ts";

/** Which of a resource's threads to read, by their top-level comments. */
export interface ThreadFilter {
  status?: ThreadStatus;
  isAnchored?: boolean;
  anchorId?: string;
  /** It has all of these values. */
  metadata?: Metadata;
}

export function fitsFilter(
  root: Pick<Comment, "resolvedAt" | "anchor" | "metadata">,
  { status, isAnchored, anchorId, metadata = {} }: ThreadFilter,
): boolean {
  return (
    (status === undefined || (status === "resolved") === (root.resolvedAt !== undefined)) &&
    (!isAnchored || root.anchor !== undefined) &&
    (anchorId === undefined || root.anchor?.id === anchorId) &&
    Object.entries(metadata).every(([key, value]) => root.metadata?.[key] === value)
  );
}

export function isFiltering({ status, anchorId, metadata }: ThreadFilter): boolean {
  return status !== undefined || anchorId !== undefined || (metadata !== undefined && Object.keys(metadata).length > 0);
}
