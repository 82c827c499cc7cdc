import {
  assertReachable,
  type CommentCount,
  type CommentList,
  type CommentQuery,
  type Context,
  type CountComments,
  countComments,
  listComments,
  resourcesToCount,
} from "@threadline/application";
import { operations } from "@threadline/contracts";
import type { Caller, ResourceRef } from "@threadline/domain";
import type { Checked } from "@threadline/persistence-pg";
import { Serialized } from "./serialized.ts";

// What is cached is the same for everyone who may see it, so each caller is authorized first and then shares it.

export async function cachedCommentList(
  context: Context,
  caller: Caller,
  query: CommentQuery,
  { remember }: Checked,
): Promise<Serialized<CommentList>> {
  assertReachable(context, caller, query);
  const variant = JSON.stringify([query.limit, query.cursor, query.status, query.metadata]);
  return remember(query, variant, async () =>
    Serialized.page(operations.listComments.output, await listComments(context, caller, query)),
  );
}

type Counts = { counts: CommentCount[] };

export async function cachedCounts(
  context: Context,
  caller: Caller,
  input: CountComments,
  { remember }: Checked,
): Promise<Counts | Serialized<Counts>> {
  if (input.unread) return countComments(context, caller, input);
  const missed: ResourceRef[] = [];
  let loading: Promise<CommentCount[]> | undefined;
  // The resources that are not cached share one query, which starts once all have been looked for.
  const load = async (resource: ResourceRef): Promise<string> => {
    const place = missed.push(resource) - 1;
    loading ??= Promise.resolve().then(() => context.stores.resources.count(caller.workspace, missed));
    return Serialized.part(
      operations.countComments.output.properties.counts.items,
      (await loading)[place] as CommentCount,
    );
  };
  const counts = resourcesToCount(context, caller, input).map((resource) => remember(resource, "count", load));
  const isWaiting = counts.some((count) => typeof count !== "string");
  return Serialized.text(`{"counts":[${(isWaiting ? await Promise.all(counts) : counts).join()}]}`);
}
