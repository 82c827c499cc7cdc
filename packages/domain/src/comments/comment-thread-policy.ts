import { type Acting, ResourceOwnershipPolicy } from "../access/resource-ownership-policy.ts";
import { badRequest, invalidField } from "../errors.ts";
import { GITHUB_RESOURCE_TYPE, isItemKey } from "../github/identity.ts";
import { LIMITS } from "../limits.ts";
import { isSameResource, type ResourceRef } from "../resources/resource.ts";
import { assertText } from "../text.ts";
import type { Comment } from "./comment.ts";
import { type CommentUpdate, commentChange } from "./comment-change.ts";

export type CommentDraft = Pick<
  Comment,
  | "id"
  | "tenant"
  | keyof ResourceRef
  | "parentId"
  | "author"
  | "agent"
  | "agentTurn"
  | "body"
  | "mentions"
  | "mentionedGroups"
  | "listedMentions"
  | "hiddenMentions"
  | "anchor"
  | "metadata"
  | "attachments"
>;

type Parent = Pick<Comment, "tenant" | keyof ResourceRef | "parentId">;

interface ThreadState {
  parent?: Parent;
  latestAt?: string;
  now: string;
}

export const CommentThreadPolicy = {
  /** `path` says where the resource is within a request, such as `resources.3.`. */
  assertValidTarget({ resourceType, resourceId }: ResourceRef, allowedTypes: readonly string[], path = ""): void {
    CommentThreadPolicy.assertValidType(resourceType, allowedTypes, path);
    assertText(`${path}resourceId`, resourceId, LIMITS.resourceIdLength);
    if (resourceType === GITHUB_RESOURCE_TYPE && !isItemKey(resourceId)) {
      throw invalidField(`${path}resourceId`, "of a GitHub item must be <repositoryId>/<number>, such as 1296269/7");
    }
  },

  assertValidType(resourceType: string, allowedTypes: readonly string[], path = ""): void {
    if (!allowedTypes.includes(resourceType) && resourceType !== GITHUB_RESOURCE_TYPE) {
      const problem = `must be one of ${allowedTypes.join(", ")}. The server's THREADLINE_RESOURCE_TYPES sets this list`;
      throw invalidField(`${path}resourceType`, problem, { allowed: allowedTypes });
    }
  },

  /** Returns the body as it is kept: trimmed, and otherwise as typed. A comment with files needs no text. */
  assertBody(typed: string | undefined, attachments: readonly unknown[] = []): string {
    if (typed === undefined && attachments.length === 0) throw invalidField("body", "is required");
    const body = typed?.trim() ?? "";
    if (body !== "" || attachments.length === 0) assertText("body", body, LIMITS.bodyLength);
    return body;
  },

  /**
   * The new comment. `latestAt` is the latest time that any comment on its resource has had: it is never dated before
   * that, so it cannot land behind a cursor or a read marker.
   */
  create(draft: CommentDraft, { parent, latestAt = "", now }: ThreadState): CommentUpdate {
    if (draft.parentId !== undefined) CommentThreadPolicy.assertReplyable(parent, draft);
    const at = latestAt > now ? latestAt : now;
    const comment = Object.assign({}, draft, { reactions: [], version: 1, createdAt: at, updatedAt: at });
    // The log is pruned by its dates, so it keeps the true time.
    const change = commentChange("comment.created", comment, { actor: comment.author, at: now });
    change.mentioned = comment.mentions;
    change.mentionedGroups = comment.mentionedGroups;
    return { comment, change };
  },

  assertReplyable(parent: Parent | undefined, reply: Omit<Parent, "parentId">): void {
    if (!parent || parent.tenant !== reply.tenant || !isSameResource(parent, reply)) {
      throw badRequest("Parent comment not found.", { field: "parentId" });
    }
    if (parent.parentId) throw badRequest("Cannot reply to a reply.", { field: "parentId", rootId: parent.parentId });
  },

  canDelete(comment: Comment, caller: Acting): boolean {
    return ResourceOwnershipPolicy.isAuthorOrAdmin(comment, caller);
  },
};
