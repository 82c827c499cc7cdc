import { type Caller, type Comment, commentSeenBy, ResourceAccessPolicy } from "@threadline/domain";
import { loadGrants } from "../access/stored-rules.ts";
import { audienceAmong } from "../access/who-may-see.ts";
import { authorsAmong } from "../members/strangers.ts";
import type { Context } from "../ports.ts";
import type { Write } from "../writer/write.ts";
import { missedMentions } from "./tables.ts";

export interface PostedComment extends Comment {
  /** Those mentioned who cannot see the resource, or were not told because they could not. */
  unreachable?: string[];
}

/** Notes which of those whom a write mentions it cannot reach, and forgets those whom it can. */
export function noteMissed(tx: Write, posted: PostedComment, mentioned: string[], overdue: string[] = []): void {
  for (const subject of mentioned) {
    const row = { commentId: posted.id, subject };
    if (posted.unreachable?.includes(subject)) tx.put(missedMentions, row);
    else if (overdue.includes(subject)) tx.delete(missedMentions, row);
  }
}

/** Those of the subjects who could not be reached when the comment mentioned them, and can be now. */
export async function overdueAmong(tx: Write, comment: Comment, subjects: string[]): Promise<string[]> {
  const missed = await tx.getAll(subjects.map((subject) => missedMentions.byKey({ commentId: comment.id, subject })));
  return audienceAmong(
    tx,
    comment,
    missed.map(({ subject }) => subject),
  );
}

export async function withUnreachable(tx: Write, comment: Comment, untold: string[] = []): Promise<PostedComment> {
  if (!comment.mentions) return comment;
  const audience = await audienceAmong(tx, comment, comment.mentions);
  const unreachable = comment.mentions.filter((subject) => !audience.includes(subject) || untold.includes(subject));
  return unreachable.length > 0 ? { ...comment, unreachable } : comment;
}

/**
 * On an open resource only somebody who exists can be unreachable, such as a guest. So there a restricted viewer is
 * told only of those whom they know of.
 */
export async function asAnsweredTo(context: Context, caller: Caller, posted: PostedComment): Promise<PostedComment> {
  if (!posted.unreachable && !posted.hiddenMentions) return posted;
  const viewer = await context.access.viewerOf(caller);
  if (!ResourceAccessPolicy.isRestricted(viewer)) return posted;
  const seen = commentSeenBy(viewer, posted);
  const missed = seen.unreachable?.filter((subject) => seen.mentions?.includes(subject)) ?? [];
  const isPrivate = missed.length > 0 && (await loadGrants(context.read(caller.workspace), [posted]))[0];
  const known = isPrivate ? new Set(missed) : await authorsAmong(context, viewer, missed);
  return { ...seen, unreachable: known.size > 0 ? missed.filter((subject) => known.has(subject)) : undefined };
}
