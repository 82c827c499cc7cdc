import {
  assertReachable,
  type CommentList,
  type CommentQuery,
  type Context,
  listComments,
} from "@threadline/application";
import type { Caller } from "@threadline/domain";
import type { ReadCache } from "@threadline/persistence-pg";
import { Serialized } from "./serialized.ts";

/** A page of comments is the same for everyone who may see it, so it is authorized first and then shared. */
export async function cachedCommentList(
  context: Context,
  cache: ReadCache | undefined,
  caller: Caller,
  query: CommentQuery,
): Promise<Serialized<CommentList>> {
  const load = async (): Promise<Serialized<CommentList>> => new Serialized(await listComments(context, caller, query));
  if (!cache) return load();
  assertReachable(context, caller, query);
  return (await cache(caller.workspace)).remember(
    query,
    JSON.stringify([query.limit, query.cursor, query.status, query.metadata]),
    load,
  );
}
