import { type Caller, type Comment, notFound, ResourceAccessPolicy, type ThreadlineError } from "@threadline/domain";
import type { Context } from "../ports.ts";

export interface CommentRef {
  id: string;
}

export async function getComment({ stores }: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  const comment = await stores.comments.get(caller.workspace, id);
  if (!comment || !ResourceAccessPolicy.canSee(caller, comment)) throw commentNotFound();
  return comment;
}

export function commentNotFound(): ThreadlineError {
  return notFound("Comment not found.");
}
