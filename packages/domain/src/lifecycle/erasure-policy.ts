import type { Comment } from "../comments/comment.ts";
import { everyMentionIn, listedMentions } from "../comments/mention-recipients.ts";
import { invalidField } from "../errors.ts";

/** Stands where an erased person's subject stood. No token may carry it. */
export const NOBODY = "[erased]";

export function assertSomebody(field: string, subject: string | undefined): void {
  if (subject === NOBODY) throw invalidField(field, "is reserved for erased authors");
}

export const ErasurePolicy = {
  /** Those whom a comment mentions, and whoever resolved it. */
  othersIn({ mentions = [], resolvedBy }: Pick<Comment, "mentions" | "resolvedBy">): string[] {
    return resolvedBy === undefined || mentions.includes(resolvedBy) ? mentions : [...mentions, resolvedBy];
  },

  /** An erased person's thread stays, as a placeholder, only while it holds other people's replies. */
  outcomeFor(root: Comment, erasing: string | undefined, othersReplies: number): "keep" | "placeholder" | "remove" {
    if (root.author !== erasing && !root.erased) return "keep";
    if (othersReplies === 0) return "remove";
    return root.erased ? "keep" : "placeholder";
  },

  /** The comment without those people, its reactions aside. If one of them wrote it, only a placeholder is left. */
  without(comment: Comment, isErased: (subject: string) => boolean): Comment {
    const resolvedBy = comment.resolvedBy && isErased(comment.resolvedBy) ? NOBODY : comment.resolvedBy;
    if (isErased(comment.author)) return placeholderFor({ ...comment, resolvedBy });
    const mentions = comment.mentions?.filter((subject) => !isErased(subject));
    const left = { ...comment, mentions: mentions?.length ? mentions : undefined, resolvedBy };
    const listed = comment.listedMentions?.filter((name) => everyMentionIn(left).includes(name));
    const hidden = comment.hiddenMentions?.filter((subject) => mentions?.includes(subject));
    return { ...left, listedMentions: listedMentions(listed), hiddenMentions: hidden?.length ? hidden : undefined };
  },
};

/** It names the fields that it keeps, so that a new field is erased unless somebody decides otherwise. */
function placeholderFor(comment: Comment): Comment {
  const { id, tenant, resourceType, resourceId, parentId } = comment;
  const { resolvedBy, resolvedAt, version, createdAt, updatedAt, imported } = comment;
  const ids = { id, tenant, resourceType, resourceId, parentId };
  const history = { resolvedBy, resolvedAt, version, createdAt, updatedAt, imported };
  return { ...ids, ...history, author: NOBODY, erased: true, body: "", reactions: [] };
}
