import { type Caller, CommentThreadPolicy, ResourceAccessPolicy, type ResourceRef } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { CommentCount } from "./resource-store.ts";

export interface CountComments {
  resourceType: string;
  resourceIds: string[];
  unread?: boolean;
}

export async function countComments(
  context: Context,
  caller: Caller,
  input: CountComments,
): Promise<{ counts: CommentCount[] }> {
  const reader = input.unread ? caller.subject : undefined;
  return {
    counts: await context.stores.resources.count(caller.workspace, resourcesToCount(context, caller, input), reader),
  };
}

export function resourcesToCount(
  { resourceTypes }: Context,
  caller: Caller,
  { resourceType, resourceIds }: CountComments,
): ResourceRef[] {
  CommentThreadPolicy.assertValidType(resourceType, resourceTypes);
  return resourceIds
    .map((resourceId) => ({ resourceType, resourceId }))
    .filter((resource) => ResourceAccessPolicy.canSee(caller, resource));
}
