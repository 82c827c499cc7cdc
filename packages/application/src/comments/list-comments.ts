import type { Caller, Comment } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import type { CommentQuery } from "./comment-store.ts";

export interface CommentList {
  comments: Comment[];
  nextCursor?: string;
}

export async function listComments(context: Context, caller: Caller, query: CommentQuery): Promise<CommentList> {
  assertReachable(context, caller, query);
  const { items, nextCursor } = await context.stores.comments.list(caller.workspace, query);
  return { comments: items, nextCursor };
}
