import {
  type Caller,
  type Comment,
  isSameResource,
  notFound,
  ResourceAccessPolicy,
  type ResourceRef,
  type ThreadlineError,
} from "@threadline/domain";
import type { Context } from "../ports.ts";

export interface CommentRef {
  id: string;
}

export async function getComment({ stores }: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  const comment = await stores.comments.get(caller.workspace, id);
  if (!comment || !ResourceAccessPolicy.canSee(caller, comment)) throw commentNotFound();
  return comment;
}

export async function getCommentOn(
  context: Context,
  caller: Caller,
  resource: ResourceRef,
  id: string,
): Promise<Comment> {
  const comment = await getComment(context, caller, { id });
  if (!isSameResource(comment, resource)) throw commentNotFound();
  return comment;
}

export function commentNotFound(): ThreadlineError {
  return notFound("Comment not found.");
}
