import { PROJECTION_GENERATION, type ReplayQueue, type ReplayRun } from "@threadline/application";
import { isUuid } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { listRuns } from "./list-runs.ts";

export function createReplayQueue(db: Session, onQueued: () => void): ReplayQueue {
  return {
    async add(workspace, run) {
      const added = await db.rawRows(sql`
        insert into threadline.github_replays (workspace, id, created_at, generation, due_at, run)
        values (${workspace}, ${run.id}, ${run.createdAt}, ${PROJECTION_GENERATION}, now(), ${run})
        on conflict do nothing
        returning id`);
      onQueued();
      return added.length > 0;
    },

    async get(workspace, id) {
      if (!isUuid(id)) return undefined;
      const [row] = await db.rawRows(sql<{ run: ReplayRun }>`
        select run from threadline.github_replays where workspace = ${workspace} and id = ${id}`);
      return row?.run;
    },

    list: (workspace, page) => listRuns(db, "github_replays", workspace, page),
  };
}
