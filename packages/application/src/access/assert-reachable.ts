import {
  type Caller,
  CommentThreadPolicy,
  invalidField,
  ResourceAccessPolicy,
  type ResourceRef,
  type Viewer,
} from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The first step of every use case that is given a resource: it is well formed, and the caller may see it. */
export async function assertReachable(context: Context, caller: Caller, resource: ResourceRef): Promise<Viewer> {
  CommentThreadPolicy.assertValidTarget(resource, context.resourceTypes);
  const viewer = await context.access.viewerOf(caller);
  ResourceAccessPolicy.assertVisible(viewer, resource);
  return viewer;
}

export function assertResourceFilter(context: Context, { resourceType, resourceId }: Partial<ResourceRef>): void {
  if (resourceType !== undefined) CommentThreadPolicy.assertValidType(resourceType, context.resourceTypes);
  else if (resourceId !== undefined) throw invalidField("resourceType", "is required with resourceId");
}
