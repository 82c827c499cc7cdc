import type { TimelineStore } from "@threadline/application";
import { activityChange, type Comment, isSameResource } from "@threadline/domain";
import { scanned } from "../paging.ts";
import { addReceipt } from "../receipts/receipt-store.ts";
import type { CommentRow, Workspaces } from "../workspaces.ts";

export function createTimelineStore(workspaces: Workspaces): TimelineStore {
  function repliesTo(root: Comment): CommentRow[] {
    return [...workspaces.of(root.tenant).comments.values()].filter(({ item }) => item.parentId === root.id);
  }

  return {
    deleteTenant: async (workspace) => workspaces.of(workspace).activities.clear(),

    async addActivity(activity, act, idempotency) {
      const rows = workspaces.of(activity.tenant);
      if (idempotency && !addReceipt(rows, idempotency, activity.id)) return false;
      const seq = rows.append(activityChange(activity, act));
      rows.activities.set(activity.id, { at: activity.occurredAt, seq, item: { ...activity } });
      return true;
    },

    async getActivity(workspace, id) {
      return structuredClone(workspaces.of(workspace).activities.get(id)?.item);
    },

    async scanActivities(workspace, resource, scan) {
      const activities = [...workspaces.of(workspace).activities.values()];
      return scanned(
        activities.filter(({ item }) => isSameResource(item, resource)),
        scan,
      );
    },

    async scanThreads(workspace, resource, scan, limit) {
      const comments = workspaces.of(workspace).commentsOn(resource);
      const roots = comments.filter(({ item }) => !item.parentId);
      return scanned(roots, scan).map(({ at, seq, item: comment }) => {
        const replies = repliesTo(comment);
        const lastReplies = scanned(replies, { direction: "backward", limit }).reverse();
        return { at, seq, item: { comment, replyCount: replies.length, lastReplies } };
      });
    },

    async scanReplies(root, scan) {
      return scanned(repliesTo(root), scan);
    },

    async positionOf(workspace, commentId) {
      const row = workspaces.of(workspace).comments.get(commentId);
      return row && { at: row.at, seq: row.seq };
    },
  };
}
