import { type Caller, CommentThreadPolicy, ResourceAccessPolicy } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { CommentCount } from "./resource-store.ts";

export interface CountComments {
  resourceType: string;
  resourceIds: string[];
  unread?: boolean;
}

export async function countComments(
  { stores, resourceTypes }: Context,
  caller: Caller,
  { resourceType, resourceIds, unread }: CountComments,
): Promise<{ counts: CommentCount[] }> {
  CommentThreadPolicy.assertValidType(resourceType, resourceTypes);
  const visible = resourceIds
    .map((resourceId) => ({ resourceType, resourceId }))
    .filter((resource) => ResourceAccessPolicy.canSee(caller, resource));
  return { counts: await stores.resources.count(caller.workspace, visible, unread ? caller.subject : undefined) };
}
