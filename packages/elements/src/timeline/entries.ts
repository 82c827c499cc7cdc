import type { Comment, TimelineEntry } from "@threadline/client";

// Entries are never changed in place. What stays the same object is not rendered again.

export type Thread = Extract<TimelineEntry, { type: "thread" }>;

export function isThread(entry: TimelineEntry): entry is Thread {
  return entry.type === "thread";
}

export function keyOf(entry: TimelineEntry): string {
  if (entry.type === "thread") return entry.comment.id;
  if (entry.type === "activity") return entry.activity.id;
  return entry.type === "github_comment" ? entry.comment.key : `${entry.repositoryId}/${entry.number} ${entry.state}`;
}

function timeOf(entry: TimelineEntry): string {
  if (entry.type === "activity") return entry.activity.occurredAt;
  return entry.type === "github_state" ? entry.at : (entry.comment.createdAt ?? "");
}

/** Answers can overtake each other, so an older copy never replaces a newer. */
function newer(held: Comment, fresh: Comment): Comment {
  return fresh.updatedAt < held.updatedAt || JSON.stringify(fresh) === JSON.stringify(held) ? held : fresh;
}

function inserted<Item>(items: Item[], item: Item, time: (item: Item) => string): Item[] {
  return items.toSpliced(items.findLastIndex((other) => time(other) <= time(item)) + 1, 0, item);
}

/** Puts a comment in its place. A new one is left out if that place is beyond what has been loaded. */
export function withComment(
  entries: TimelineEntry[],
  comment: Comment,
  isAtEnd: boolean,
  replyCount?: number,
): TimelineEntry[] {
  const thread = entries.find((entry): entry is Thread => keyOf(entry) === (comment.parentId ?? comment.id));
  if (!thread) {
    const isNew = !comment.parentId && isAtEnd && !replyCount;
    return isNew ? inserted(entries, { type: "thread", comment, replies: [], replyCount: 0 }, timeOf) : entries;
  }

  const next = { ...thread, replyCount: replyCount ?? thread.replyCount };
  const held = thread.replies.find(({ id }) => id === comment.id);
  if (!comment.parentId) next.comment = newer(thread.comment, comment);
  else if (held) next.replies = thread.replies.map((reply) => (reply === held ? newer(held, comment) : reply));
  else if (!thread.nextRepliesCursor && comment.createdAt >= (thread.replies[0]?.createdAt ?? "")) {
    next.replies = inserted(thread.replies, comment, (reply) => reply.createdAt);
    next.replyCount = replyCount ?? thread.replyCount + 1;
  }
  return replacing(entries, thread, next);
}

export function withoutComment(entries: TimelineEntry[], id: string, parentId?: string): TimelineEntry[] {
  const thread = entries.find((entry): entry is Thread => keyOf(entry) === parentId);
  if (!thread) return entries.filter((entry) => keyOf(entry) !== id);
  const replies = thread.replies.filter((reply) => reply.id !== id);
  // A reply that was deleted before it could be loaded was never counted.
  const replyCount = Math.max(thread.replyCount - 1, replies.length);
  return replacing(entries, thread, { ...thread, replies, replyCount });
}

export function replacing(entries: TimelineEntry[], old: Thread, next: Thread): TimelineEntry[] {
  return entries.map((entry) => (keyOf(entry) === keyOf(old) ? next : entry));
}

/** Takes the last page afresh. Threads keep themselves current, so those held stay as they are. */
export function withFreshTail(entries: TimelineEntry[], tail: TimelineEntry[], isWhole: boolean): TimelineEntry[] {
  const held = new Map(entries.map((entry) => [keyOf(entry), entry]));
  const fresh = new Set(tail.map(keyOf));
  const from = tail[0] && !isWhole ? timeOf(tail[0]) : "";
  const kept = (entry: TimelineEntry): TimelineEntry => {
    const known = held.get(keyOf(entry));
    return known && (isThread(known) || JSON.stringify(known) === JSON.stringify(entry)) ? known : entry;
  };
  const others = entries.filter((entry) => !fresh.has(keyOf(entry)) && (timeOf(entry) <= from || isThread(entry)));
  return [...others, ...tail.map(kept)].sort((a, b) => Date.parse(timeOf(a)) - Date.parse(timeOf(b)));
}
