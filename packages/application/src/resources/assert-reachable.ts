import { type Caller, CommentThreadPolicy, ResourceAccessPolicy, type ResourceRef } from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The first step of every use case that is given a resource: it is well formed, and the caller may see it. */
export function assertReachable(context: Context, caller: Caller, resource: ResourceRef): void {
  CommentThreadPolicy.assertValidTarget(resource, context.resourceTypes);
  ResourceAccessPolicy.assertVisible(caller, resource);
}
