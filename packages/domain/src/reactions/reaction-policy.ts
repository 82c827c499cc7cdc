import type { Comment, Reaction } from "../comments/comment.ts";
import { invalidField } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** A comment carries a count and a bounded list for each emoji. Who has reacted is kept apart from it. */
export const ReactionPolicy = {
  /** Returns Unicode's fully qualified spelling. Keyboards differ in where they put the variation selector. */
  assertEmoji(typed: string): string {
    const emoji = typed
      .replace(/\ufe0e|\ufe0f/g, "")
      .replace(/[\p{Emoji}--\p{Emoji_Presentation}](?!\p{Emoji_Modifier})/gv, "$&\ufe0f");
    // Most emoji are one character, and the full pattern tries thousands of sequences before it gets to those.
    if (/^[\p{Emoji_Presentation}--\p{Regional_Indicator}]$/v.test(emoji)) return emoji;
    if (!/^\p{RGI_Emoji}$/v.test(emoji)) throw invalidField("emoji", "must be exactly one emoji, such as 👍");
    return emoji;
  },

  /** For somebody who has not given this emoji yet. */
  add(reactions: Reaction[], emoji: string, subject: string): Reaction[] {
    const known = reactions.find((reaction) => reaction.emoji === emoji);
    if (!known) {
      if (reactions.length < LIMITS.emojiPerComment) return [...reactions, { emoji, count: 1, subjects: [subject] }];
      throw invalidField("emoji", `would be one too many: a comment holds ${LIMITS.emojiPerComment} different ones`);
    }
    const subjects = [...known.subjects, subject].slice(0, LIMITS.reactionSubjects);
    return reactions.map((reaction) => (reaction === known ? { emoji, count: known.count + 1, subjects } : reaction));
  },

  /** For somebody who has given this emoji. `earliest` refills a list that was cut, and may still name them. */
  remove(reactions: Reaction[], emoji: string, subject: string, earliest?: string[]): Reaction[] {
    return reactions.flatMap((reaction) => {
      if (reaction.emoji !== emoji) return reaction;
      const subjects = (earliest ?? reaction.subjects).filter((each) => each !== subject);
      return reaction.count > 1 ? { emoji, count: reaction.count - 1, subjects } : [];
    });
  },

  isCut({ count }: Reaction): boolean {
    return count > LIMITS.reactionSubjects;
  },

  /** Adds the reader to the lists that they were too late for, so that they can tell whether they have reacted. */
  withOwn(comment: Comment, reader: string, emojis: string[]): Comment {
    const reactions = comment.reactions.map((reaction) =>
      emojis.includes(reaction.emoji) ? { ...reaction, subjects: [...reaction.subjects, reader] } : reaction,
    );
    return { ...comment, reactions };
  },
};
