import type { Act, CommentChange } from "../changes/change.ts";
import type { Comment } from "./comment.ts";

type CommentIds = Pick<Comment, "resourceType" | "resourceId" | "id" | "parentId">;

/** A comment as a rule leaves it, and the entry for the log. A rule that changes nothing gives no update. */
export interface CommentUpdate {
  comment: Comment;
  change: CommentChange;
}

export function commentChange(kind: CommentChange["kind"], comment: CommentIds, act: Act): CommentChange {
  const { resourceType, resourceId, id: commentId, parentId } = comment;
  return { kind, actor: act.actor, at: act.at, resourceType, resourceId, commentId, parentId };
}

export function commentUpdate(
  kind: CommentChange["kind"],
  comment: Comment,
  fields: Partial<Comment>,
  act: Act,
): CommentUpdate {
  return { comment: { ...comment, ...fields, updatedAt: act.at }, change: commentChange(kind, comment, act) };
}
