import { type Comment, ReactionPolicy } from "@threadline/domain";
import { groupBy } from "../group-by.ts";
import type { Reader } from "../storage/reader.ts";
import { reactions } from "./tables.ts";

/** For many readers in one query: the emojis that each gave a comment too late to be listed on it. */
export async function lateReactions(
  rows: Reader,
  comments: Comment[],
  readers: string[],
): Promise<(comment: Comment, reader: string) => string[]> {
  const commentId = comments.filter((comment) => comment.reactions.some(ReactionPolicy.isCut)).map(({ id }) => id);
  if (commentId.length === 0) return () => [];
  const found = await rows.find(reactions, { commentId, subject: readers });
  const given = groupBy(found, (row) => `${row.commentId} ${row.subject}`);
  return (comment, reader) => {
    const own = given.get(`${comment.id} ${reader}`) ?? [];
    return comment.reactions
      .filter((reaction) => ReactionPolicy.isCut(reaction) && !reaction.subjects.includes(reader))
      .map(({ emoji }) => emoji)
      .filter((emoji) => own.some((row) => row.emoji === emoji));
  };
}
