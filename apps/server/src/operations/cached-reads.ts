import type { WorkspaceView } from "@threadline/application";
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
import { type Caller, ReactionPolicy, type ResourceRef } from "@threadline/domain";
import { Serialized } from "./serialized.ts";

// What is cached is the same for everyone who may see it, so each caller is authorized first and then shares it.

/** Stands for a page with a cut list of reactions. That list names its reader too, so each has a page of their own. */
const PERSONAL = "personal" as const;

export async function cachedCommentList(
  context: Context,
  caller: Caller,
  query: CommentQuery,
  { remember }: WorkspaceView,
): Promise<Serialized<CommentList>> {
  await assertReachable(context, caller, query);
  const variant = JSON.stringify([query.limit, query.cursor, query.status, query.metadata]);
  const load = (): Promise<CommentList> => listComments(context, caller, query);
  const shared = await remember(query, variant, async () => {
    const page = await load();
    return page.comments.some(({ reactions }) => reactions.some(ReactionPolicy.isCut)) ? PERSONAL : serialized(page);
  });
  return shared === PERSONAL ? remember(query, variant + caller.subject, () => load().then(serialized)) : shared;
}

function serialized(page: CommentList): Serialized<CommentList> {
  return Serialized.page(operations.listComments.output, page);
}

type Counts = { counts: CommentCount[] };

export async function cachedCounts(
  context: Context,
  caller: Caller,
  input: CountComments,
  { remember }: WorkspaceView,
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
  const viewer = await context.access.viewerOf(caller);
  const counts = resourcesToCount(context, viewer, input).map((resource) => remember(resource, "count", load));
  const isWaiting = counts.some((count) => typeof count !== "string");
  return Serialized.text(`{"counts":[${(isWaiting ? await Promise.all(counts) : counts).join()}]}`);
}
