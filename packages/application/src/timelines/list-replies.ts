import { assertTopLevel, type Caller, type Comment, type Member } from "@threadline/domain";
import { type CommentRef, getComment } from "../comments/get-comment.ts";
import { membersBehind } from "../members/members-behind.ts";
import type { Context } from "../ports.ts";
import { ownReactions } from "../reactions/own-reactions.ts";
import { readWindow, type WindowRequest } from "./window.ts";

export interface Replies {
  comment: Comment;
  replies: Comment[];
  members: Member[];
  previousCursor?: string;
  nextCursor?: string;
}

export async function listReplies(
  context: Context,
  caller: Caller,
  query: CommentRef & Omit<WindowRequest, "around">,
): Promise<Replies> {
  const comment = await getComment(context, caller, query);
  assertTopLevel(comment);
  const { items, ...cursors } = await readWindow((scan) => context.stores.timelines.scanReplies(comment, scan), query);
  const members = await membersBehind(context, await context.access.viewerOf(caller), [comment, ...items]);
  return { comment, replies: items.map(await ownReactions(context, caller, items)), members, ...cursors };
}
