import {
  type Caller,
  CommentThreadPolicy,
  invalidField,
  ResourceAccessPolicy,
  type ResourceRef,
} from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The first step of every use case that is given a resource: it is well formed, and the caller may see it. */
export function assertReachable(context: Context, caller: Caller, resource: ResourceRef): void {
  CommentThreadPolicy.assertValidTarget(resource, context.resourceTypes);
  ResourceAccessPolicy.assertVisible(caller, resource);
}

export function assertResourceFilter(context: Context, { resourceType, resourceId }: Partial<ResourceRef>): void {
  if (resourceType !== undefined) CommentThreadPolicy.assertValidType(resourceType, context.resourceTypes);
  else if (resourceId !== undefined) throw invalidField("resourceType", "is required with resourceId");
}
