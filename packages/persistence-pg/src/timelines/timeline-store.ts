import type { Position, TimelineStore } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { type CommentRow, commentColumns, toPlacedComment } from "../comments/comment-row.ts";
import { scanning } from "../database/clauses.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";
import { addActivity, getActivity, scanActivities } from "./activities.ts";
import { scanThreads } from "./scan-threads.ts";

export function createTimelineStore({ db, write }: Adapter): TimelineStore {
  return {
    deleteTenant: deletesTenantFrom(db, "activities"),
    addActivity: (activity, act, keyed) => write(activity.tenant, (tx) => addActivity(tx, activity, act, keyed)),
    getActivity: (workspace, id) => getActivity(db, workspace, id),
    scanActivities: (workspace, resource, scan) => scanActivities(db, workspace, resource, scan),
    scanThreads: (workspace, resource, scan, replies) => scanThreads(db, workspace, resource, scan, replies),

    async scanReplies(root, scan) {
      const rows = await db.rawRows(sql<CommentRow>`
        select ${commentColumns}
        from threadline.comments
        where workspace = ${root.tenant} and parent_id = ${root.id} ${scanning(scan)}`);
      return rows.map((row) => toPlacedComment(root.tenant, root, row));
    },

    async positionOf(workspace, id) {
      const [position] = await db.rawRows(
        sql<Position>`select created_at as at, seq from threadline.comments where workspace = ${workspace} and id = ${id}`,
      );
      return position;
    },
  };
}
