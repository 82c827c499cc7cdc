import { type Comment, ReactionPolicy } from "@threadline/domain";
import { groupBy } from "../group-by.ts";
import type { Reader } from "../storage/reader.ts";
import { reactions } from "./tables.ts";

type Personalize = (comment: Comment) => Comment;

/** Gives the function that shows each of these comments to the reader, with their own late reactions listed. */
export async function ownReactionsIn(rows: Reader, subject: string, comments: Comment[]): Promise<Personalize> {
  const withCut = comments.filter((comment) => comment.reactions.some(ReactionPolicy.isCut));
  const unsure = withCut.flatMap(({ id: commentId, reactions: listed }) =>
    listed
      .filter((reaction) => ReactionPolicy.isCut(reaction) && !reaction.subjects.includes(subject))
      .map(({ emoji }) => reactions.byKey({ commentId, emoji, subject })),
  );
  if (unsure.length === 0) return (comment) => comment;
  const own = groupBy(await rows.getAll(unsure), ({ commentId }) => commentId);
  return (comment) => ReactionPolicy.withOwn(comment, subject, own.get(comment.id)?.map(({ emoji }) => emoji) ?? []);
}
