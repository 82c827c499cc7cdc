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
  // Finding the viewer can take a round trip, and few comments need it.
  const show = comment.hiddenMentions
    ? await shownTo(context, await context.access.viewerOf(caller), [comment])
    : await ownReactionsIn(context.read(caller.workspace), caller.subject, [comment]);
  return show(comment);
}
