import { type Caller, CommentThreadPolicy, forbidden } from "@threadline/domain";
import { dropEmptyPlaceholder } from "../lifecycle/drop-placeholder.ts";
import { actOf, type Context } from "../ports.ts";
import { type CommentRef, commentNotFound, getComment } from "./get-comment.ts";

export async function deleteComment(context: Context, caller: Caller, { id }: CommentRef): Promise<void> {
  const comment = await getComment(context, caller, { id });
  if (!CommentThreadPolicy.canDelete(comment, caller)) {
    throw forbidden("Only its author or an admin can delete a comment.");
  }
  const act = actOf(context, caller);
  if (!(await context.stores.comments.remove(caller.workspace, id, act))) throw commentNotFound();
  await dropEmptyPlaceholder(context, comment, act);
}
