import type { Viewer } from "../access/caller.ts";
import { ResourceAccessPolicy } from "../access/resource-access-policy.ts";
import type { Change } from "../changes/change.ts";
import { LIMITS } from "../limits.ts";
import type { Comment } from "./comment.ts";
import type { CommentUpdate } from "./comment-change.ts";

type Mentions = Pick<Comment, "author" | "mentions" | "hiddenMentions">;

/** To a restricted author, a comment is what it would be if its hidden mentions named nobody. */
export function commentSeenBy<Item extends Mentions>(viewer: Viewer, comment: Item): Item {
  const { hiddenMentions } = comment;
  if (!hiddenMentions || !isRestrictedAuthor(viewer, comment.author)) return comment;
  const shown = comment.mentions?.filter((subject) => !hiddenMentions.includes(subject));
  return { ...comment, mentions: shown?.length ? shown : undefined, hiddenMentions: undefined };
}

/** The log does not say which mentions are hidden, so a restricted author gets none of their own. */
export function changeSeenBy(viewer: Viewer, change: Change): Change {
  return change.mentioned && isRestrictedAuthor(viewer, change.actor) ? { ...change, mentioned: undefined } : change;
}

/** Those that do not fit are dropped, because a refusal would give them away. */
export function withHiddenMentions<Item extends Mentions>(comment: Item, hidden: string[]): Item {
  if (hidden.length === 0) return comment;
  const shown = comment.mentions ?? [];
  const mentions = [...new Set([...shown, ...hidden])].slice(0, LIMITS.mentions);
  return mentions.length > shown.length
    ? { ...comment, mentions, hiddenMentions: mentions.slice(shown.length) }
    : comment;
}

/** Completes an edit that was decided on the comment as its author sees it. */
export function editWithHiddenMentions(
  { mentions: earlier = [] }: Comment,
  update: CommentUpdate,
  hidden: string[],
  overdue: string[],
): CommentUpdate {
  const comment = withHiddenMentions(update.comment, hidden);
  const { mentions = [] } = comment;
  const toTell = mentions.filter((subject) => !earlier.includes(subject) || overdue.includes(subject));
  const change = { ...update.change, mentioned: toTell.length > 0 ? toTell : undefined };
  if (earlier.some((subject) => !mentions.includes(subject))) change.dropsMentions = true;
  return { comment, change };
}

function isRestrictedAuthor(viewer: Viewer, author: string): boolean {
  return viewer.subject === author && ResourceAccessPolicy.isRestricted(viewer);
}
