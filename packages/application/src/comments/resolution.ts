import { type Caller, type Comment, ResolutionPolicy } from "@threadline/domain";
import { actOf, type Context } from "../ports.ts";
import type { CommentRef } from "./get-comment.ts";
import { updateComment } from "./update-comment.ts";

export function resolveThread(context: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  return updateComment(context, caller, id, (comment) => ResolutionPolicy.resolve(comment, actOf(context, caller)));
}

export function reopenThread(context: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  return updateComment(context, caller, id, (comment) => ResolutionPolicy.reopen(comment, actOf(context, caller)));
}
