import {
  activities,
  activityOf,
  type CommentRow,
  commentOf,
  comments,
  type Placed,
  positionOf,
  replyCounts,
  resourceKeyOf,
  type TimelineStore,
  type Where,
} from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { scanned } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

export function createTimelineStore(workspaces: Workspaces): TimelineStore {
  const placed = (workspace: string, where: Where<CommentRow>): Placed<Comment>[] =>
    workspaces.rows(workspace, comments, where).map((row) => ({ ...positionOf(row), item: commentOf(row) }));

  return {
    async scanActivities(workspace, resource, scan) {
      const rows = workspaces.rows(workspace, activities, { resourceKey: resourceKeyOf(resource) });
      return scanned(
        rows.map((row) => ({ ...positionOf(row), item: activityOf(workspace, row) })),
        scan,
      );
    },

    async scanThreads(workspace, resource, scan, limit) {
      const roots = placed(workspace, { resourceKey: resourceKeyOf(resource), parentId: { isSet: false } });
      return scanned(roots, scan).map(({ at, seq, item: comment }) => {
        const replyCount = workspaces.rows(workspace, replyCounts, { rootId: comment.id })[0]?.replies ?? 0;
        const lastReplies = scanned(placed(workspace, { parentId: comment.id }), {
          direction: "backward",
          limit,
        }).reverse();
        return { at, seq, item: { comment, replyCount, lastReplies } };
      });
    },

    scanReplies: async (root, scan) => scanned(placed(root.tenant, { parentId: root.id }), scan),
  };
}
