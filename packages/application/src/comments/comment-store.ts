import type {
  Act,
  Comment,
  CommentUpdate,
  Metadata,
  ResourceRef,
  ResourceScope,
  Revision,
  ThreadStatus,
} from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Page, PageRequest } from "../paging.ts";
import type { Idempotency } from "../receipts/receipt-store.ts";

export interface CommentQuery extends ResourceRef, PageRequest {
  /** A reply has the status of its thread. */
  status?: ThreadStatus;
  /** Only comments whose own metadata has all of these values. */
  metadata?: Metadata;
}

export interface CommentSearch extends Partial<ResourceRef>, PageRequest {
  terms: string[];
  scope?: ResourceScope;
  author?: string;
  mentioned?: string;
  /** Mentioned, or among those who reacted or resolved. */
  naming?: string;
  status?: ThreadStatus;
}

export type CommentRule = (comment: Comment) => CommentUpdate | undefined;

export interface CommentStore extends TenantData {
  /**
   * Gives the comment as stored: never dated before an earlier one on its resource, whatever the clocks say, so that
   * it cannot land behind a cursor or a read marker. Gives nothing if its key is taken, or its parent is not a
   * top-level comment on its resource.
   */
  add(comment: Comment, idempotency?: Idempotency): Promise<Comment | undefined>;
  get(workspace: string, id: string): Promise<Comment | undefined>;
  /** Oldest first. Comments of one instant keep the order in which they were added. */
  list(workspace: string, query: CommentQuery): Promise<Page<Comment>>;
  /** Last added first. */
  search(workspace: string, search: CommentSearch): Promise<Page<Comment>>;
  /** Applies a rule to the comment as it is, with no write between. A new version keeps the old text as a revision. */
  update(workspace: string, id: string, rule: CommentRule): Promise<Comment | undefined>;
  /** Takes the comment's replies too. False if it was not there. */
  remove(workspace: string, id: string, act: Act): Promise<boolean>;
  /** Removes it, unless somebody else has replied. Then the placeholder takes its place, without its revisions. */
  erase(workspace: string, id: string, placeholderFor: (comment: Comment) => Comment, act: Act): Promise<void>;
  /** Oldest first. */
  listRevisions(workspace: string, id: string, page: PageRequest): Promise<Page<Revision>>;
  purgeRevisions(comment: Comment, act: Act): Promise<void>;
}
