import type { Comment, TimelineEntry } from "@threadline/client";
import { type Order, sameOr, type Window, withNew } from "./window.ts";

export type Thread = Extract<TimelineEntry, { type: "thread" }>;

export function isThread(entry: TimelineEntry): entry is Thread {
  return entry.type === "thread";
}

/** What tells an entry from the others, as for React's `key`. */
export function keyOf(entry: TimelineEntry): string {
  if (entry.type === "thread") return entry.comment.id;
  if (entry.type === "activity") return entry.activity.id;
  return entry.type === "github_comment" ? entry.comment.key : `${entry.repositoryId}/${entry.number} ${entry.state}`;
}

function timeOf(entry: TimelineEntry): string {
  if (entry.type === "activity") return entry.activity.occurredAt;
  return entry.type === "github_state" ? entry.at : (entry.comment.createdAt ?? "");
}

export const ENTRY_ORDER: Order<TimelineEntry> = { keyOf, timeOf };
export const REPLY_ORDER: Order<Comment> = { keyOf: ({ id }) => id, timeOf: ({ createdAt }) => createdAt };

export function commentsIn(entries: TimelineEntry[]): Comment[] {
  return entries.filter(isThread).flatMap(({ comment, replies }) => [comment, ...replies]);
}

export function repliesOf(thread: Thread): Window<Comment> {
  return { items: thread.replies, previousCursor: thread.previousRepliesCursor, nextCursor: thread.nextRepliesCursor };
}

export function isWhole(thread: Thread): boolean {
  return !thread.previousRepliesCursor && !thread.nextRepliesCursor;
}

/** A thread that is loaded whole counts its own replies, so no late count can be wrong for it. */
export function withReplies(thread: Thread, replies: Window<Comment>, replyCount = thread.replyCount): Thread {
  const { items, previousCursor: previousRepliesCursor, nextCursor: nextRepliesCursor } = replies;
  const next = { ...thread, replies: items, previousRepliesCursor, nextRepliesCursor };
  return { ...next, replyCount: isWhole(next) ? items.length : Math.max(replyCount, items.length) };
}

export function changingThread(
  entries: TimelineEntry[],
  id: string,
  change: (held: Thread) => Thread,
): TimelineEntry[] {
  return entries.map((entry) => (isThread(entry) && entry.comment.id === id ? change(entry) : entry));
}

export function changingComment(
  entries: TimelineEntry[],
  { id, parentId }: Pick<Comment, "id" | "parentId">,
  change: (held: Comment) => Comment,
): TimelineEntry[] {
  return changingThread(entries, parentId ?? id, (thread) =>
    parentId
      ? { ...thread, replies: thread.replies.map((reply) => (reply.id === id ? change(reply) : reply)) }
      : { ...thread, comment: change(thread.comment) },
  );
}

export interface Arrival {
  comment: Comment;
  isNew: boolean;
  /** Answers can overtake each other and the stream, so one wins only if it is newer. */
  isAnswer?: boolean;
  replyCount?: number | undefined;
}

export function withComment(held: Window<TimelineEntry>, arrival: Arrival): Window<TimelineEntry> {
  const { comment, isNew, isAnswer, replyCount } = arrival;
  const items = changingComment(held.items, comment, (known) => {
    const isNewer = comment.updatedAt > known.updatedAt || (comment.updatedAt === known.updatedAt && !isAnswer);
    return isNewer ? sameOr(known, comment) : known;
  });
  if (!isNew) return { ...held, items };
  if (!comment.parentId) {
    return withNew({ ...held, items }, { type: "thread", comment, replies: [], replyCount: 0 }, ENTRY_ORDER, !isAnswer);
  }
  const withReply = (thread: Thread): Thread =>
    withReplies(thread, withNew(repliesOf(thread), comment, REPLY_ORDER, !isAnswer), replyCount);
  return { ...held, items: changingThread(items, comment.parentId, withReply) };
}

export function without(entries: TimelineEntry[], deleted: ReadonlySet<string>): TimelineEntry[] {
  return entries.flatMap((entry) => {
    if (!isThread(entry)) return entry;
    if (deleted.has(entry.comment.id)) return [];
    const items = entry.replies.filter(({ id }) => !deleted.has(id));
    const lost = entry.replies.length - items.length;
    return lost > 0 ? withReplies(entry, { ...repliesOf(entry), items }, entry.replyCount - lost) : entry;
  });
}
