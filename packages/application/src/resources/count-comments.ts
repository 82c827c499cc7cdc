import {
  type Caller,
  CommentThreadPolicy,
  ResourceAccessPolicy,
  type ResourceRef,
  type Viewer,
} from "@threadline/domain";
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
  const resources = resourcesToCount(context, await context.access.viewerOf(caller), input);
  return { counts: await context.stores.resources.count(caller.workspace, resources, reader) };
}

export function resourcesToCount(
  { resourceTypes }: Context,
  viewer: Viewer,
  { resourceType, resourceIds }: CountComments,
): ResourceRef[] {
  CommentThreadPolicy.assertValidType(resourceType, resourceTypes);
  return resourceIds
    .map((resourceId) => ({ resourceType, resourceId }))
    .filter((resource) => ResourceAccessPolicy.canSee(viewer, resource));
}
