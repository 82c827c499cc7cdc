import { type Caller, type Comment, commentSeenBy, type Viewer } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { ownReactionsIn } from "../reactions/own-reactions.ts";

/** Gives the function that shows each of these comments to the viewer: with their reactions, and nothing hidden from them. */
export async function shownTo(
  context: Context,
  viewer: Viewer,
  comments: Comment[],
): Promise<(comment: Comment) => Comment> {
  const withOwnReactions = await ownReactionsIn(context.read(viewer.workspace), viewer.subject, comments);
  return (comment) => commentSeenBy(viewer, withOwnReactions(comment));
}

export async function asShownTo(context: Context, caller: Caller, comment: Comment): Promise<Comment> {
  if (comment.reactions.length === 0 && !comment.hiddenMentions) return comment;
  return (await shownTo(context, await context.access.viewerOf(caller), [comment]))(comment);
}
