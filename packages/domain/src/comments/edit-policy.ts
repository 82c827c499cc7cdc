import type { Caller } from "../access/caller.ts";
import { ResourceOwnershipPolicy } from "../access/resource-ownership-policy.ts";
import { conflict } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Comment, Revision } from "./comment.ts";
import { type CommentUpdate, commentUpdate } from "./comment-change.ts";
import { mentionRecipients } from "./mention-recipients.ts";

export interface Edit {
  body: string;
  /** The version that the author was looking at. */
  version?: number;
  /** Replaces the comment's mentions. */
  mentions?: string[];
  /** Without `mentions`, these join the earlier ones. */
  mentionsInText: string[];
}

export const EditPolicy = {
  canEdit(comment: Comment, caller: Caller): boolean {
    return ResourceOwnershipPolicy.isAuthor(comment, caller);
  },

  canPurgeRevisions(comment: Comment, caller: Caller): boolean {
    return ResourceOwnershipPolicy.isAuthorOrAdmin(comment, caller);
  },

  apply(comment: Comment, edit: Edit, at: string): CommentUpdate | undefined {
    if (edit.version !== undefined && edit.version !== comment.version) {
      const message = `The comment is at version ${comment.version}, not ${edit.version}. data.comment has it as it is now.`;
      throw conflict(message, { comment });
    }
    const earlier = comment.mentions ?? [];
    const mentions = mentionRecipients(edit.mentions ?? joined(earlier, edit.mentionsInText), comment.author);
    const added = mentions?.filter((subject) => !earlier.includes(subject)) ?? [];
    if (edit.body === comment.body && added.length === 0 && (mentions?.length ?? 0) === earlier.length)
      return undefined;

    const fields = { body: edit.body, mentions, version: comment.version + 1, editedAt: at };
    const update = commentUpdate("comment.edited", comment, fields, { actor: comment.author, at });
    return added.length > 0 ? { ...update, change: { ...update.change, mentioned: added } } : update;
  },

  revisionOf({ version, body, editedAt, createdAt }: Comment): Revision {
    return { version, body, createdAt: editedAt ?? createdAt };
  },
};

/** When there is no room for all, the earliest who are no longer in the text make way. They have been notified. */
function joined(earlier: string[], inText: string[]): string[] {
  const all = [...new Set([...earlier, ...inText])];
  const leaving = earlier
    .filter((subject) => !inText.includes(subject))
    .slice(0, Math.max(0, all.length - LIMITS.mentions));
  return all.filter((subject) => !leaving.includes(subject));
}
