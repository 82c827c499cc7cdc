import type { Act, ResourceRef, ResourceScope } from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Page, PageRequest } from "../paging.ts";

export interface CommentCount {
  resourceId: string;
  /** Replies included. */
  comments: number;
  /** Open threads. */
  unresolved: number;
  /** When the newest comment was written. */
  lastActivityAt?: string;
  /** Other people's comments after the reader's marker. */
  unread?: number;
}

export interface ResourceDescription extends ResourceRef {
  title?: string;
  url?: string;
}

export interface DiscussedResource extends ResourceDescription, Omit<CommentCount, "unread"> {}

export interface ResourceQuery extends PageRequest {
  resourceType?: string;
  scope?: ResourceScope;
}

/** What a reader needs on opening a resource. */
export interface Visit {
  title?: string;
  /** The time at their read marker. */
  readUpTo?: string;
}

export interface ResourceStore extends TenantData {
  visit(workspace: string, resource: ResourceRef, reader: string): Promise<Visit>;
  /** In the order asked. `unread` is there if a reader is given. */
  count(workspace: string, resources: ResourceRef[], reader?: string): Promise<CommentCount[]>;
  /** Those that have comments, latest activity first. */
  list(workspace: string, query: ResourceQuery): Promise<Page<DiscussedResource>>;
  describe(workspace: string, description: ResourceDescription, act: Act): Promise<void>;
  /**
   * Moves the actor's marker to a comment of the resource, or else to its last, unless it is further on. Either way
   * it reads their notifications up to that comment.
   */
  markRead(workspace: string, resource: ResourceRef, commentId: string | undefined, act: Act): Promise<void>;
  /** Removes all that hangs on the resource. */
  purge(workspace: string, resource: ResourceRef, act: Act): Promise<void>;
}
