import type { Caller, Comment } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import type { Context } from "../ports.ts";
import { ownReactions } from "../reactions/own-reactions.ts";
import type { CommentQuery } from "./comment-store.ts";

export interface CommentList {
  comments: Comment[];
  nextCursor?: string;
}

export async function listComments(context: Context, caller: Caller, query: CommentQuery): Promise<CommentList> {
  await assertReachable(context, caller, query);
  const { items, nextCursor } = await context.stores.comments.list(caller.workspace, query);
  return { comments: items.map(await ownReactions(context, caller, items)), nextCursor };
}
