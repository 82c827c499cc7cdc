import { invalidField } from "../errors.ts";
import { NOBODY } from "../lifecycle/erasure-policy.ts";
import type { Comment } from "./comment.ts";
import { CommentThreadPolicy } from "./comment-thread-policy.ts";

const MAX_CLOCK_SKEW_MS = 5 * 60_000;

export const ImportPolicy = {
  /** Refuses a comment that the API could never have made, and returns its body as it is kept. */
  assertBody({
    erased,
    author,
    body,
    attachments,
  }: Pick<Comment, "erased" | "author" | "body" | "attachments">): string {
    if (Boolean(erased) !== (author === NOBODY) || (erased && (body !== "" || attachments))) {
      throw invalidField("author", `is "${NOBODY}" on a placeholder only, which has erased: true and an empty body`);
    }
    return erased ? body : CommentThreadPolicy.assertBody(body, attachments);
  },

  assertResolution({
    parentId,
    resolvedAt,
    resolvedBy,
  }: Pick<Comment, "parentId" | "resolvedAt" | "resolvedBy">): void {
    if (parentId && (resolvedAt ?? resolvedBy))
      throw invalidField("resolvedAt", "belongs on a top-level comment, not on a reply");
    if (!resolvedAt !== !resolvedBy) throw invalidField("resolvedBy", "and resolvedAt go together");
  },

  /** A mistyped year would push forward the times of all later comments on its resource. */
  assertNotInFuture(createdAt: string, now: string): void {
    if (Date.parse(createdAt) > Date.parse(now) + MAX_CLOCK_SKEW_MS)
      throw invalidField("createdAt", "is in the future");
  },
};
