import { type Act, type Comment, commentUpdate, LIMITS, ReactionPolicy } from "@threadline/domain";
import { type CommentRow, commentOf, comments, withComment } from "../comments/tables.ts";
import type { Write } from "../writer/write.ts";
import { type ReactionRow, reactions } from "./tables.ts";

/** Deletes a reaction, and returns its comment as it then is. */
export async function withdrawReaction(
  tx: Write,
  row: CommentRow,
  reaction: ReactionRow,
  kind: "reaction.removed" | "comment.redacted",
  act: Act,
): Promise<Comment> {
  const { commentId, emoji, subject } = reaction;
  const listed = row.reactions.find((each) => each.emoji === emoji);
  const leavesGap = listed && ReactionPolicy.isCut(listed) && listed.subjects.includes(subject);
  const earliest = leavesGap
    ? await tx.find(reactions, { commentId, emoji }, { orderBy: ["position"], limit: LIMITS.reactionSubjects + 1 })
    : undefined;
  const subjects = earliest?.map((each) => each.subject);
  const fields = { reactions: ReactionPolicy.remove(row.reactions, emoji, subject, subjects) };
  const { comment, change } = commentUpdate(kind, commentOf(row), fields, act);
  tx.put(comments, withComment(row, comment));
  tx.delete(reactions, reaction);
  tx.append(change);
  return comment;
}
