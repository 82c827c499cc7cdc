import type { Comment } from "../comments/comment.ts";

/** Stands where an erased person's subject stood. No token may carry it. */
export const NOBODY = "[erased]";

export const ErasurePolicy = {
  /** Everyone whom a comment names besides its author. */
  othersIn({ mentions = [], resolvedBy, reactions }: Comment): string[] {
    return [
      ...new Set([...mentions, ...(resolvedBy ? [resolvedBy] : []), ...reactions.flatMap(({ subjects }) => subjects)]),
    ];
  },

  /** The comment with no trace of those people. If one of them wrote it, all that is left is a placeholder. */
  without(comment: Comment, isErased: (subject: string) => boolean): Comment {
    const resolvedBy = comment.resolvedBy && isErased(comment.resolvedBy) ? NOBODY : comment.resolvedBy;
    if (isErased(comment.author)) {
      const { id, tenant, resourceType, resourceId, parentId, resolvedAt, version, createdAt, updatedAt } = comment;
      const kept = {
        id,
        tenant,
        resourceType,
        resourceId,
        parentId,
        resolvedBy,
        resolvedAt,
        version,
        createdAt,
        updatedAt,
      };
      return { ...kept, author: NOBODY, erased: true, body: "", reactions: [] };
    }
    const mentions = comment.mentions?.filter((subject) => !isErased(subject));
    const reactions = comment.reactions
      .map(({ emoji, subjects }) => ({ emoji, subjects: subjects.filter((subject) => !isErased(subject)) }))
      .filter(({ subjects }) => subjects.length > 0);
    return { ...comment, mentions: mentions?.length ? mentions : undefined, resolvedBy, reactions };
  },
};
