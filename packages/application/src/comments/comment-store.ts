import type { Act, Comment, Page, PageRequest, ResourceRef } from "@threadline/domain";

export interface CommentQuery extends ResourceRef, PageRequest {}

/** An author's idempotency key, and a hash of the request that it came with. */
export interface Idempotency {
  key: string;
  fingerprint: string;
}

export interface Receipt {
  commentId: string;
  fingerprint: string;
}

/** Each write is atomic, and appends its changes to the workspace's log. */
export interface CommentStore {
  /** Gives the comment as stored. Stores nothing, and gives nothing, if its parent has gone or its key is taken. */
  add(comment: Comment, idempotency?: Idempotency): Promise<Comment | undefined>;
  get(workspace: string, id: string): Promise<Comment | undefined>;
  /** Oldest first. Comments of one instant keep the order in which they were added. */
  list(workspace: string, query: CommentQuery): Promise<Page<Comment>>;
  /** Takes the comment's replies too. False if it was not there. */
  remove(workspace: string, id: string, act: Act): Promise<boolean>;
  /** A receipt outlives its comment. */
  findReceipt(workspace: string, author: string, key: string): Promise<Receipt | undefined>;
}
