import { type Caller, EditPolicy, forbidden, type Revision } from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import { actOf, type Context } from "../ports.ts";
import { type CommentRef, getComment } from "./get-comment.ts";

export async function listRevisions(
  context: Context,
  caller: Caller,
  query: CommentRef & PageRequest,
): Promise<{ revisions: Revision[]; nextCursor?: string }> {
  const { id } = await getComment(context, caller, query);
  const { items, nextCursor } = await context.stores.comments.listRevisions(caller.workspace, id, query);
  return { revisions: items, nextCursor };
}

export async function purgeRevisions(context: Context, caller: Caller, ref: CommentRef): Promise<void> {
  const comment = await getComment(context, caller, ref);
  if (!EditPolicy.canPurgeRevisions(comment, caller)) {
    throw forbidden("Only its author or an admin can purge a comment's revisions.");
  }
  await context.stores.comments.purgeRevisions(comment, actOf(context, caller));
}
