import { assertTopLevel, type Caller, type Comment } from "@threadline/domain";
import { type CommentRef, getComment } from "../comments/get-comment.ts";
import { shownTo } from "../comments/shown-to.ts";
import { type Names, namesBehind } from "../members/names-behind.ts";
import type { Context } from "../ports.ts";
import { readWindow, type WindowRequest } from "./window.ts";

export interface Replies extends Names {
  comment: Comment;
  replies: Comment[];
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
  const viewer = await context.access.viewerOf(caller);
  const names = await namesBehind(context, viewer, [comment, ...items]);
  return { comment, replies: items.map(await shownTo(context, viewer, items)), ...names, ...cursors };
}
