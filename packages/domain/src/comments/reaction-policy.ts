import type { Act } from "../changes/change.ts";
import { invalidField } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Comment } from "./comment.ts";
import { type CommentUpdate, commentUpdate } from "./comment-change.ts";

export const ReactionPolicy = {
  /** Returns Unicode's fully qualified spelling. Keyboards differ in where they put the variation selector. */
  assertEmoji(typed: string): string {
    const emoji = typed
      .replace(/\ufe0e|\ufe0f/g, "")
      .replace(/[\p{Emoji}--\p{Emoji_Presentation}](?!\p{Emoji_Modifier})/gv, "$&\ufe0f");
    if (!/^\p{RGI_Emoji}$/v.test(emoji)) throw invalidField("emoji", "must be exactly one emoji, such as 👍");
    return emoji;
  },

  add(comment: Comment, emoji: string, act: Act): CommentUpdate | undefined {
    const existing = comment.reactions.find((reaction) => reaction.emoji === emoji);
    if (existing?.subjects.includes(act.actor)) return undefined;
    if (!existing && comment.reactions.length >= LIMITS.emojiPerComment) {
      throw invalidField("emoji", `would be one too many: a comment holds ${LIMITS.emojiPerComment} different ones`);
    }
    const joined = { emoji, subjects: [...(existing?.subjects ?? []), act.actor] };
    const reactions = existing
      ? comment.reactions.map((reaction) => (reaction === existing ? joined : reaction))
      : [...comment.reactions, joined];
    return commentUpdate("reaction.added", comment, { reactions }, act);
  },

  remove(comment: Comment, emoji: string, act: Act): CommentUpdate | undefined {
    const existing = comment.reactions.find((reaction) => reaction.emoji === emoji);
    if (!existing?.subjects.includes(act.actor)) return undefined;
    const subjects = existing.subjects.filter((subject) => subject !== act.actor);
    const reactions = comment.reactions
      .map((reaction) => (reaction === existing ? { emoji, subjects } : reaction))
      .filter((reaction) => reaction.subjects.length > 0);
    return commentUpdate("reaction.removed", comment, { reactions }, act);
  },
};
