import type { Caller } from "../access/caller.ts";
import { ResourceOwnershipPolicy } from "../access/resource-ownership-policy.ts";
import { badRequest, invalidField, type ThreadlineError } from "../errors.ts";
import { GITHUB_RESOURCE_TYPE, isItemKey } from "../github/identity.ts";
import { LIMITS } from "../limits.ts";
import { isSameResource, type ResourceRef } from "../resources/resource.ts";
import { assertText } from "../text.ts";
import type { Comment } from "./comment.ts";

export const CommentThreadPolicy = {
  assertValidTarget({ resourceType, resourceId }: ResourceRef, allowedTypes: readonly string[]): void {
    CommentThreadPolicy.assertValidType(resourceType, allowedTypes);
    assertText("resourceId", resourceId, LIMITS.resourceIdLength);
    if (resourceType === GITHUB_RESOURCE_TYPE && !isItemKey(resourceId)) {
      throw invalidField("resourceId", "of a GitHub item must be <repositoryId>/<number>, such as 1296269/7");
    }
  },

  assertValidType(resourceType: string, allowedTypes: readonly string[]): void {
    if (!allowedTypes.includes(resourceType) && resourceType !== GITHUB_RESOURCE_TYPE) {
      const problem = `must be one of ${allowedTypes.join(", ")}. The server's THREADLINE_RESOURCE_TYPES sets this list`;
      throw invalidField("resourceType", problem, { allowed: allowedTypes });
    }
  },

  /** Returns the body as it is kept: trimmed, and otherwise as typed. */
  assertBody(typed: string): string {
    const body = typed.trim();
    assertText("body", body, LIMITS.bodyLength);
    return body;
  },

  assertReplyable(parent: Comment | undefined, target: ResourceRef & { tenant: string }): void {
    if (!parent || parent.tenant !== target.tenant || !isSameResource(parent, target)) throw parentNotFound();
    if (parent.parentId) throw badRequest("Cannot reply to a reply.", { field: "parentId", rootId: parent.parentId });
  },

  canDelete(comment: Comment, caller: Caller): boolean {
    return ResourceOwnershipPolicy.isAuthorOrAdmin(comment, caller);
  },
};

export function parentNotFound(): ThreadlineError {
  return badRequest("Parent comment not found.", { field: "parentId" });
}
