import {
  activities,
  activityOf,
  type CommentRow,
  commentOf,
  comments,
  githubLinks,
  type Placed,
  positionOf,
  replyCounts,
  resourceKeyOf,
  resources,
  scanned,
  type TimelineStore,
  type Where,
} from "@threadline/application";
import { type Comment, fitsFilter } from "@threadline/domain";
import type { Workspaces } from "../workspaces.ts";

export function createTimelineStore(workspaces: Workspaces): TimelineStore {
  const placed = (workspace: string, where: Where<CommentRow>): Placed<Comment>[] =>
    workspaces
      .rows(workspace, comments, where)
      .map((row) => ({ ...positionOf(row), item: structuredClone(commentOf(row)) }));

  return {
    async open(workspace, resource, limit, filter = {}) {
      const resourceKey = resourceKeyOf(resource);
      const { title, url } = workspaces.rows(workspace, resources, { key: resourceKey })[0] ?? {};
      return {
        title,
        url,
        linkedItems: workspaces
          .rows(workspace, githubLinks, { resourceKey })
          .map(({ item }) => item)
          .sort(),

        async threads(scan) {
          const roots = placed(workspace, { resourceKey, parentId: { isSet: false } }).filter(({ item }) =>
            fitsFilter(item, filter),
          );
          return scanned(roots, scan).map(({ at, seq, item: comment }) => {
            const replyCount = workspaces.rows(workspace, replyCounts, { rootId: comment.id })[0]?.replies ?? 0;
            const replies = placed(workspace, { parentId: comment.id });
            const lastReplies = scanned(replies, { direction: "backward", limit }).reverse();
            return { at, seq, item: { comment, replyCount, lastReplies } };
          });
        },

        async activities(scan) {
          const rows = workspaces.rows(workspace, activities, { resourceKey });
          return scanned(
            rows.map((row) => ({ ...positionOf(row), item: activityOf(workspace, row) })),
            scan,
          );
        },
      };
    },

    scanReplies: async (root, scan) => scanned(placed(root.tenant, { parentId: root.id }), scan),
  };
}
