import {
  activityOf,
  type Placed,
  resourceKeyOf,
  type Scan,
  scanned,
  type TimelineStore,
} from "@threadline/application";
import { type Activity, fitsFilter } from "@threadline/domain";
import type { Adapter } from "../adapter.ts";
import { COMMENT_COLUMNS, toPlacedComment } from "../comments/comment-row.ts";
import { inBothDirections, type ScanStart, scanning, startOf } from "../database/clauses.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { shared } from "../database/shared.ts";
import { readOverviews, type WantedResource } from "./read-overviews.ts";
import { scanThreads, threadsOf } from "./scan-threads.ts";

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

export function createTimelineStore({ db, fair }: Adapter): TimelineStore {
  const overviewOf = shared(db, (wanted: WantedResource[]) => readOverviews(db, wanted), {
    maxWeight: 16,
    maxWeightPerWorkspace: 4,
  });

  async function scanActivities(workspace: string, resourceKey: string, scan: Scan): Promise<Placed<Activity>[]> {
    const parameters = { workspace, resourceKey, ...startOf(scan) };
    const rows = await fair.run(workspace, () => db.rows(selectActivities[scan.direction](parameters)));
    return rows.map((row) => ({ at: row.createdAt, seq: row.seq, item: activityOf(workspace, row) }));
  }

  return {
    async open(workspace, resource, repliesEach, filter) {
      const resourceKey = resourceKeyOf(resource);
      const { title, url, linkedItems, hasActivities, whole } = await overviewOf({ workspace, resource, resourceKey });
      return {
        title,
        url,
        linkedItems,
        members: whole?.authors,
        threads: async (scan) =>
          whole
            ? scanned(
                threadsOf(whole.comments, repliesEach).filter(
                  ({ item }) => !filter || fitsFilter(item.comment, filter),
                ),
                scan,
              )
            : fair.run(workspace, () => scanThreads(db, workspace, resource, scan, repliesEach, filter)),
        activities: async (scan) => (hasActivities ? scanActivities(workspace, resourceKey, scan) : []),
      };
    },

    async scanReplies(root, scan) {
      const parameters = { workspace: root.tenant, rootId: root.id, ...startOf(scan) };
      const rows = await fair.run(root.tenant, () => db.rows(selectReplies[scan.direction](parameters)));
      return rows.map((row) => toPlacedComment(root.tenant, root, row));
    },
  };
}
