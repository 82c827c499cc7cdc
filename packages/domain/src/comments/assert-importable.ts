import { invalidField } from "../errors.ts";
import { NOBODY } from "../lifecycle/erasure-policy.ts";
import type { Comment } from "./comment.ts";
import { CommentThreadPolicy } from "./comment-thread-policy.ts";
import { ReactionPolicy } from "./reaction-policy.ts";

const MAX_CLOCK_SKEW_MS = 5 * 60_000;

/** Refuses a comment that the API could never have made. Returns its body and reactions as we spell them. */
export function assertImportable(comment: Omit<Comment, "tenant">, now: string): Pick<Comment, "body" | "reactions"> {
  const { erased = false, author, body, createdAt } = comment;
  // It would push forward the times of all later comments on its resource.
  if (Date.parse(createdAt) > Date.parse(now) + MAX_CLOCK_SKEW_MS) throw invalidField("createdAt", "is in the future");
  if (erased !== (author === NOBODY) || (erased && body !== ""))
    throw invalidField("author", `is "${NOBODY}" on a placeholder only, which has erased: true and an empty body`);

  const reactions = comment.reactions.map((each) => ({ ...each, emoji: ReactionPolicy.assertEmoji(each.emoji) }));
  if (hasRepeats(reactions.map(({ emoji }) => emoji)) || reactions.some(({ subjects }) => hasRepeats(subjects)))
    throw invalidField("reactions", "has an emoji, or a subject of one, twice");
  return { body: erased ? body : CommentThreadPolicy.assertBody(body), reactions };
}

function hasRepeats(values: string[]): boolean {
  return new Set(values).size < values.length;
}
