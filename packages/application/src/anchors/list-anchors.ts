import { type Anchor, anchorKey, type Caller, type Comment } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import type { CommentQuery } from "../comments/comment-store.ts";
import { shownTo } from "../comments/shown-to.ts";
import { groupBy } from "../group-by.ts";
import { type Names, namesBehind } from "../members/names-behind.ts";
import type { Context } from "../ports.ts";
import { lesserRole } from "../timelines/get-timeline.ts";
import { mapped, readWindow } from "../timelines/window.ts";

export interface Anchors extends Names {
  anchors: { anchor: Anchor; threads: { comment: Comment; replyCount: number }[] }[];
  role?: "viewer";
  nextCursor?: string;
}

export async function listAnchors(context: Context, caller: Caller, query: CommentQuery): Promise<Anchors> {
  const viewer = await assertReachable(context, caller, query);
  const filter = { ...query, status: query.status ?? "open", isAnchored: true };
  const stored = await context.stores.timelines.open(caller.workspace, query, 0, filter);
  const scanner = mapped(stored.threads, ({ comment, replyCount }) => ({ comment, replyCount }));
  const { items, nextCursor } = await readWindow(scanner, query);

  const roots = items.map(({ comment }) => comment);
  const [names, show] = await Promise.all([
    namesBehind(context, viewer, roots, [], stored.members),
    shownTo(context, viewer, roots),
  ]);
  const threads = items.map(({ comment, replyCount }) => ({ comment: show(comment), replyCount }));
  const byAnchor = groupBy(threads, ({ comment }) => anchorKey(comment.anchor as Anchor));
  const anchors = [...byAnchor.values()].map((some) => ({ anchor: some[0]?.comment.anchor as Anchor, threads: some }));
  return { anchors, ...names, role: lesserRole(caller, viewer), nextCursor };
}
