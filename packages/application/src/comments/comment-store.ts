import type { Comment, Position, ResourceRef, ThreadFilter } from "@threadline/domain";
import type { Page, PageRequest } from "../paging.ts";

/** A thread comes with its replies. So does a reply whose own metadata fits. */
export interface CommentQuery extends ResourceRef, PageRequest, Omit<ThreadFilter, "isAnchored"> {}

export interface CommentStore {
  /** Oldest first. Comments of one instant keep the order in which they were added. */
  list(workspace: string, query: CommentQuery): Promise<Page<Comment>>;
  /** For each place, the id of its resource's last comment at or before it. */
  lastIdsAt(workspace: string, places: (Position & { resourceKey: string })[]): Promise<(string | undefined)[]>;
}
