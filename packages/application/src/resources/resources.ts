import { assertWebUrl, type Caller, type ResourceRef } from "@threadline/domain";
import { getCommentOn } from "../comments/get-comment.ts";
import { actOf, type Context } from "../ports.ts";
import { assertReachable, assertResourceFilter } from "./assert-reachable.ts";
import type { DiscussedResource, ResourceDescription, ResourceQuery } from "./resource-store.ts";

export async function listResources(
  context: Context,
  caller: Caller,
  query: Omit<ResourceQuery, "scope">,
): Promise<{ resources: DiscussedResource[]; nextCursor?: string }> {
  assertResourceFilter(context, query);
  const { items, nextCursor } = await context.stores.resources.list(caller.workspace, {
    ...query,
    scope: caller.scope,
  });
  return { resources: items, nextCursor };
}

export async function describeResource(
  context: Context,
  caller: Caller,
  description: ResourceDescription,
): Promise<ResourceDescription> {
  assertReachable(context, caller, description);
  assertWebUrl("url", description.url);
  await context.stores.resources.describe(caller.workspace, description, actOf(context, caller));
  return description;
}

export async function markResourceRead(
  context: Context,
  caller: Caller,
  { commentId, ...resource }: ResourceRef & { commentId?: string },
): Promise<void> {
  assertReachable(context, caller, resource);
  if (commentId !== undefined) await getCommentOn(context, caller, resource, commentId);
  await context.stores.resources.markRead(caller.workspace, resource, commentId, actOf(context, caller));
}

export async function purgeResource(context: Context, caller: Caller, resource: ResourceRef): Promise<void> {
  assertReachable(context, caller, resource);
  await context.stores.resources.purge(caller.workspace, resource, actOf(context, caller));
}
