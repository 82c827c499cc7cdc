import type { Activity, Caller, Comment, Member, ResourceRef } from "@threadline/domain";
import { commentNotFound, getCommentOn } from "../comments/get-comment.ts";
import { type GitHubEntry, type GitHubTimeline, githubTimeline } from "../github/timeline-entries.ts";
import { membersBehind } from "../members/members-behind.ts";
import type { Context } from "../ports.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import type { Visit } from "../resources/resource-store.ts";
import type { StoredThread } from "./timeline-store.ts";
import { mapped, merged, type Position, readWindow, type Window, type WindowRequest, windowOf } from "./window.ts";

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

export interface TimelineQuery extends ResourceRef, Omit<WindowRequest, "around"> {
  /** A comment's id. */
  around?: string;
}

export interface Timeline extends Omit<GitHubTimeline, "scanners">, Visit {
  entries: TimelineEntry[];
  members: Member[];
  previousCursor?: string;
  nextCursor?: string;
}

export async function getTimeline(context: Context, caller: Caller, query: TimelineQuery): Promise<Timeline> {
  const { timelines } = context.stores;
  const { workspace } = caller;
  assertReachable(context, caller, query);
  const focus = query.around === undefined ? undefined : await getCommentOn(context, caller, query, query.around);

  let room = REPLY_TEXT_PER_PAGE;
  const threadEntry = ({ comment, replyCount, lastReplies }: StoredThread): ThreadEntry => {
    const shown = room > 0 ? lastReplies : lastReplies.slice(-1);
    for (const { item } of shown) room -= item.body.length;
    return { type: "thread", comment, replyCount, ...repliesOf(windowOf(shown, replyCount > shown.length, false)) };
  };
  const [{ scanners: fromGitHub, ...github }, visit] = await Promise.all([
    githubTimeline(context, caller, query),
    context.stores.resources.visit(workspace, query, caller.subject),
  ]);
  const scanner = merged<TimelineEntry>([
    ...fromGitHub,
    mapped((scan) => timelines.scanThreads(workspace, query, scan, REPLIES_PER_THREAD), threadEntry),
    mapped(
      (scan) => timelines.scanActivities(workspace, query, scan),
      (activity) => ({ type: "activity", activity }),
    ),
  ]);
  const around = focus && (await positionOf(context, workspace, focus.parentId ?? focus.id));
  const { items: entries, previousCursor, nextCursor } = await readWindow(scanner, { ...query, around });

  const threads = entries.filter((entry) => entry.type === "thread");
  const focused = threads.find((thread) => thread.comment.id === focus?.parentId);
  if (focus && focused) await bringIntoView(context, focused, focus);

  const comments = threads.flatMap((thread) => [thread.comment, ...thread.replies]);
  const actors = entries.map((entry) => (entry.type === "activity" ? entry.activity.actor : undefined));
  return {
    entries,
    members: await membersBehind(context, caller, comments, actors),
    ...visit,
    ...github,
    previousCursor,
    nextCursor,
  };
}

async function bringIntoView(context: Context, thread: ThreadEntry, reply: Comment): Promise<void> {
  if (thread.replies.some(({ id }) => id === reply.id)) return;
  const request = { limit: REPLIES_PER_THREAD, around: await positionOf(context, reply.tenant, reply.id) };
  const replies = await readWindow((scan) => context.stores.timelines.scanReplies(thread.comment, scan), request);
  Object.assign(thread, repliesOf(replies));
}

function repliesOf(window: Window<Comment>): Omit<ThreadEntry, "type" | "comment" | "replyCount"> {
  return { replies: window.items, previousRepliesCursor: window.previousCursor, nextRepliesCursor: window.nextCursor };
}

async function positionOf({ stores }: Context, workspace: string, commentId: string): Promise<Position> {
  const position = await stores.timelines.positionOf(workspace, commentId);
  if (!position) throw commentNotFound();
  return position;
}
