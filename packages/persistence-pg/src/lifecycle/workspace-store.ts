import type { WorkspaceStore } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";

export function createWorkspaceStore(db: Session, views: Pick<WorkspaceStore, "view" | "lastView">): WorkspaceStore {
  return {
    ...views,

    async markDeleted(workspace) {
      await db.rows(
        query
          .insertInto("workspaces")
          .values({ workspace, deletedAt: sql`now()` })
          .onConflict((conflict) =>
            conflict
              .column("workspace")
              // The new version turns away the writes that are being decided.
              .doUpdateSet((eb) => ({
                deletedAt: eb.ref("excluded.deletedAt"),
                version: eb("workspaces.version", "+", 1),
              }))
              .where("workspaces.deletedAt", "is", null),
          ),
      );
    },

    async markEmptied(workspace) {
      await db.rows(query.updateTable("workspaces").set({ emptied: true }).where("workspace", "=", workspace));
    },

    async withBacklog() {
      const rows = await db.rows(
        query
          .selectFrom("backlog")
          .innerJoin("workspaces", "workspaces.workspace", "backlog.workspace")
          .select("backlog.workspace")
          .distinct()
          .where("deletedAt", "is", null),
      );
      return rows.map(({ workspace }) => workspace);
    },

    async unfinishedDeletions() {
      const rows = await db.rows(
        query
          .selectFrom("workspaces")
          .select("workspace")
          .where("deletedAt", "is not", null)
          .where("emptied", "=", false),
      );
      return rows.map(({ workspace }) => workspace);
    },
  };
}
