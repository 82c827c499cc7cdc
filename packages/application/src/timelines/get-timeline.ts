import type { Activity, Caller, Comment, Position, ResourceRef, Viewer } from "@threadline/domain";
import { isFiltering, type ThreadFilter } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import { assertOn, commentNotFound } from "../comments/get-comment.ts";
import { shownTo } from "../comments/shown-to.ts";
import { type CommentRow, comments, positionOf } from "../comments/tables.ts";
import { type GitHubEntry, type GitHubTimeline, githubTimeline } from "../github/timeline-entries.ts";
import { type Names, namesBehind } from "../members/names-behind.ts";
import type { Context } from "../ports.ts";
import { readers } from "../readers/tables.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import type { StoredThread } from "./timeline-store.ts";
import { mapped, merged, readWindow, type WindowRequest, windowOf } from "./window.ts";

const REPLIES_PER_THREAD = 20;
// Once a page holds this much reply text, each further thread brings its last reply alone.
const REPLY_TEXT_PER_PAGE = 200_000;

export interface ThreadEntry {
  type: "thread";
  comment: Comment;
  replies: Comment[];
  replyCount: number;
  previousRepliesCursor?: string;
  nextRepliesCursor?: string;
}

export type TimelineEntry = ThreadEntry | { type: "activity"; activity: Activity } | GitHubEntry;

export interface TimelineQuery extends ResourceRef, ThreadFilter, Omit<WindowRequest, "around"> {
  /** A comment's id. */
  around?: string;
}

export interface Timeline extends Omit<GitHubTimeline, "scanners" | "usesMirror">, Names {
  title?: string;
  url?: string;
  /** Present if it is less than the token's. */
  role?: "viewer";
  /** The time at the caller's read marker. */
  readUpTo?: string;
  entries: TimelineEntry[];
  previousCursor?: string;
  nextCursor?: string;
}

export async function getTimeline(context: Context, caller: Caller, query: TimelineQuery): Promise<Timeline> {
  const viewer = await assertReachable(context, caller, query);
  const [{ page }, reader] = await Promise.all([
    readTimelinePage(context, viewer, query),
    context.read(caller.workspace).get(readers.byKey({ resourceKey: resourceKeyOf(query), subject: caller.subject })),
  ]);
  return Object.assign(page, { readUpTo: reader?.markerAt, role: lesserRole(caller, viewer) });
}

export function lesserRole(caller: Caller, viewer: Viewer): Timeline["role"] {
  return viewer.role === caller.role ? undefined : "viewer";
}

/** All but the read marker and the role, for a viewer who may see the resource. */
export async function readTimelinePage(
  context: Context,
  viewer: Viewer,
  query: TimelineQuery,
): Promise<{ page: Timeline; comments: Comment[]; usesMirror: boolean }> {
  const { workspace } = viewer;
  const focus =
    query.around === undefined
      ? undefined
      : assertOn(query, await context.read(workspace).get(comments.byKey({ id: query.around })));
  const filter = isFiltering(query) ? query : undefined;
  const stored = await context.stores.timelines.open(workspace, query, REPLIES_PER_THREAD, filter);

  let room = REPLY_TEXT_PER_PAGE;
  const threadEntry = ({ comment, replyCount, lastReplies }: StoredThread): ThreadEntry => {
    const shown = room > 0 ? lastReplies : lastReplies.slice(-1);
    for (const { item } of shown) room -= item.body.length;
    const replies = windowOf(shown, replyCount > shown.length, false);
    return {
      type: "thread",
      comment,
      replyCount,
      replies: replies.items,
      previousRepliesCursor: replies.previousCursor,
    };
  };
  const { scanners, usesMirror, githubItems, transferredTo } = await githubTimeline(
    context,
    viewer,
    query,
    stored.linkedItems,
  );
  const ofThreads = mapped(stored.threads, threadEntry);
  const ofActivities = mapped<Activity, TimelineEntry>(stored.activities, (activity) => ({
    type: "activity",
    activity,
  }));
  const scanner = merged<TimelineEntry>(filter ? [ofThreads] : [...scanners, ofThreads, ofActivities]);
  const { limit, cursor, from } = query;
  const around = focus && (await threadPositionOf(context, focus));
  const { items: entries, previousCursor, nextCursor } = await readWindow(scanner, { limit, cursor, from, around });

  const threads = entries.filter((entry) => entry.type === "thread");
  const focused = threads.find((thread) => thread.comment.id === focus?.parentId);
  if (focus && focused) await bringIntoView(context, focused, focus);

  const shown: Comment[] = [];
  for (const { comment, replies } of threads) shown.push(comment, ...replies);
  const actors = entries.map((entry) => (entry.type === "activity" ? entry.activity.actor : undefined));
  const [{ members, groups }, show] = await Promise.all([
    namesBehind(context, viewer, shown, actors, stored.members),
    shownTo(context, viewer, shown),
  ]);
  for (const thread of threads) {
    thread.comment = show(thread.comment);
    thread.replies = thread.replies.map(show);
  }
  const page = {
    entries,
    members,
    groups,
    title: stored.title,
    url: stored.url,
    githubItems,
    transferredTo,
    previousCursor,
    nextCursor,
  };
  return { page, comments: shown, usesMirror };
}

async function bringIntoView(context: Context, thread: ThreadEntry, reply: CommentRow): Promise<void> {
  if (thread.replies.some(({ id }) => id === reply.id)) return;
  const request = { limit: REPLIES_PER_THREAD, around: positionOf(reply) };
  const replies = await readWindow((scan) => context.stores.timelines.scanReplies(thread.comment, scan), request);
  thread.replies = replies.items;
  thread.previousRepliesCursor = replies.previousCursor;
  thread.nextRepliesCursor = replies.nextCursor;
}

/** A thread stands where its top-level comment does. */
async function threadPositionOf(context: Context, comment: CommentRow): Promise<Position> {
  const root = comment.parentId
    ? await context.read(comment.tenant).get(comments.byKey({ id: comment.parentId }))
    : comment;
  if (!root) throw commentNotFound();
  return positionOf(root);
}
