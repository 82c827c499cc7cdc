import { type Caller, type Comment, ResourceAccessPolicy } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { CommentRule } from "./comment-store.ts";
import { commentNotFound } from "./get-comment.ts";

/** Applies a rule to a comment that the caller can see. */
export async function updateComment(context: Context, caller: Caller, id: string, rule: CommentRule): Promise<Comment> {
  const updated = await context.stores.comments.update(caller.workspace, id, (comment) => {
    if (!ResourceAccessPolicy.canSee(caller, comment)) throw commentNotFound();
    return rule(comment);
  });
  if (!updated) throw commentNotFound();
  return updated;
}
