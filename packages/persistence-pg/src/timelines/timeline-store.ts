import { activityOf, resourceKeyOf, type TimelineStore } from "@threadline/application";
import { COMMENT_COLUMNS, toPlacedComment } from "../comments/comment-row.ts";
import { inBothDirections, type ScanStart, scanning, startOf } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { scanThreads } from "./scan-threads.ts";

const selectActivities = inBothDirections((direction) =>
  prepared((parameters: ScanStart & { workspace: string; resourceKey: string }) =>
    query
      .selectFrom("activities")
      .select(["id", "seq", "resourceType", "resourceId", "kind", "actor", "text", "createdAt"])
      .where("workspace", "=", parameters.workspace)
      .where("resourceKey", "=", parameters.resourceKey)
      .modifyEnd(scanning(direction, parameters)),
  ),
);

const selectReplies = inBothDirections((direction) =>
  prepared((parameters: ScanStart & { workspace: string; rootId: string }) =>
    query
      .selectFrom("comments")
      .select(COMMENT_COLUMNS)
      .where("workspace", "=", parameters.workspace)
      .where("parentId", "=", parameters.rootId)
      .modifyEnd(scanning(direction, parameters)),
  ),
);

export function createTimelineStore(db: Session): TimelineStore {
  return {
    scanThreads: (workspace, resource, scan, replies) => scanThreads(db, workspace, resource, scan, replies),

    async scanActivities(workspace, resource, scan) {
      const parameters = { workspace, resourceKey: resourceKeyOf(resource), ...startOf(scan) };
      const rows = await db.rows(selectActivities[scan.direction](parameters));
      return rows.map((row) => ({ at: row.createdAt, seq: row.seq, item: activityOf(workspace, row) }));
    },

    async scanReplies(root, scan) {
      const parameters = { workspace: root.tenant, rootId: root.id, ...startOf(scan) };
      const rows = await db.rows(selectReplies[scan.direction](parameters));
      return rows.map((row) => toPlacedComment(root.tenant, root, row));
    },
  };
}
