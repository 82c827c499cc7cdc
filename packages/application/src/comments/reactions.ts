import { type Caller, type Comment, ReactionPolicy } from "@threadline/domain";
import { actOf, type Context } from "../ports.ts";
import type { CommentRef } from "./get-comment.ts";
import { updateComment } from "./update-comment.ts";

export interface ReactionRef extends CommentRef {
  emoji: string;
}

export async function addReaction(context: Context, caller: Caller, input: ReactionRef): Promise<Comment> {
  const emoji = ReactionPolicy.assertEmoji(input.emoji);
  const act = actOf(context, caller);
  return updateComment(context, caller, input.id, (comment) => ReactionPolicy.add(comment, emoji, act));
}

export async function removeReaction(context: Context, caller: Caller, input: ReactionRef): Promise<Comment> {
  const emoji = ReactionPolicy.assertEmoji(input.emoji);
  const act = actOf(context, caller);
  return updateComment(context, caller, input.id, (comment) => ReactionPolicy.remove(comment, emoji, act));
}
