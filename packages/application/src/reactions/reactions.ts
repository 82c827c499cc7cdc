import { type Caller, type Comment, commentUpdate, type Member, ReactionPolicy } from "@threadline/domain";
import { writeOnComment } from "../access/write-on.ts";
import { type CommentRef, findVisible } from "../comments/get-comment.ts";
import { asShownTo } from "../comments/shown-to.ts";
import { commentOf, comments, withComment } from "../comments/tables.ts";
import { noteDeletion } from "../deletions/deletions.ts";
import { getMembers } from "../members/get-members.ts";
import { decodeCursor, type PageRequest, pageOf } from "../paging.ts";
import type { Context } from "../ports.ts";
import { reactions } from "./tables.ts";
import { withdrawReaction } from "./withdraw-reaction.ts";

export interface ReactionRef extends CommentRef {
  emoji: string;
}

export async function addReaction(context: Context, caller: Caller, input: ReactionRef): Promise<Comment> {
  const key = { commentId: input.id, emoji: ReactionPolicy.assertEmoji(input.emoji), subject: caller.subject };
  const needs = { id: input.id, permission: "comments:write" } as const;
  const comment = await writeOnComment(context, caller, needs, { own: reactions.byKey(key) }, (found, tx) => {
    const row = found.comment;
    if (found.own) return commentOf(row);
    const fields = { reactions: ReactionPolicy.add(row.reactions, key.emoji, key.subject) };
    const update = commentUpdate("reaction.added", commentOf(row), fields, { actor: caller.subject, at: tx.now });
    tx.put(comments, withComment(row, update.comment));
    tx.insert(reactions, { ...key, position: tx.append(update.change) });
    return update.comment;
  });
  return asShownTo(context, caller, comment);
}

export async function removeReaction(context: Context, caller: Caller, input: ReactionRef): Promise<Comment> {
  const key = { commentId: input.id, emoji: ReactionPolicy.assertEmoji(input.emoji), subject: caller.subject };
  const needs = { id: input.id, permission: "comments:write" } as const;
  const comment = await writeOnComment(context, caller, needs, { own: reactions.byKey(key) }, (found, tx) => {
    const row = found.comment;
    if (!found.own) return commentOf(row);
    noteDeletion(tx, ["reaction", row.id, key.emoji, key.subject], key.subject);
    return withdrawReaction(tx, row, found.own, "reaction.removed", { actor: caller.subject, at: tx.now });
  });
  return asShownTo(context, caller, comment);
}

/** Everybody who gave a comment one emoji, earliest first. */
export async function listReactions(
  context: Context,
  caller: Caller,
  { id, limit, cursor, ...input }: ReactionRef & PageRequest,
): Promise<{ subjects: string[]; members: Member[]; nextCursor?: string }> {
  const emoji = ReactionPolicy.assertEmoji(input.emoji);
  await findVisible(context, caller, { id });
  const [after] = cursor === undefined ? [Number.MIN_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
  const rows = context.read(caller.workspace);
  const where = { commentId: id, emoji, position: { atLeast: after + 1 } };
  const { items: subjects, nextCursor } = pageOf(
    await rows.find(reactions, where, { orderBy: ["position"], limit: limit + 1 }),
    limit,
    (row) => row.subject,
    (row) => [row.position],
  );
  return { subjects, members: await getMembers(rows, subjects), nextCursor };
}
