import {
  assertReachable,
  type CommentList,
  type CommentQuery,
  type Context,
  listComments,
} from "@threadline/application";
import type { Caller } from "@threadline/domain";
import type { ReadCache } from "@threadline/persistence-pg";
import { Followable, followable } from "./followable.ts";
import { Serialized } from "./serialized.ts";

async function serializedList(context: Context, caller: Caller, query: CommentQuery): Promise<Serialized<CommentList>> {
  return new Serialized(await listComments(context, caller, query));
}

const uncachedList = followable(serializedList);

/** A page of comments is the same for everyone who may see it, so it is authorized first and then shared. */
export function cachedCommentList(cache: ReadCache | undefined): typeof uncachedList {
  if (!cache) return uncachedList;
  return async (context, caller, query) => {
    assertReachable(context, caller, query);
    const fresh = await cache(caller.workspace);
    const { head } = fresh;
    const variant = JSON.stringify([query.limit, query.cursor, query.status, query.metadata]);
    return new Followable(await fresh.remember(query, variant, () => serializedList(context, caller, query)), head);
  };
}
