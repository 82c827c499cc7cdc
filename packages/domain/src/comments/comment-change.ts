import type { Act, ChangeKind, NewChange } from "../changes/change.ts";
import type { Comment } from "./comment.ts";

export function commentChange(kind: ChangeKind, comment: Comment, act: Act): NewChange {
  const { resourceType, resourceId, id: commentId, parentId } = comment;
  return { kind, ...act, resourceType, resourceId, commentId, parentId };
}
