import type { Caller, Comment } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import type { Context } from "../ports.ts";
import type { CommentQuery } from "./comment-store.ts";
import { shownTo } from "./shown-to.ts";

export interface CommentList {
  comments: Comment[];
  nextCursor?: string;
}

export async function listComments(context: Context, caller: Caller, query: CommentQuery): Promise<CommentList> {
  const viewer = await assertReachable(context, caller, query);
  const { items, nextCursor } = await context.stores.comments.list(caller.workspace, query);
  return { comments: items.map(await shownTo(context, viewer, items)), nextCursor };
}
