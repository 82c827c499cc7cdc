import type { CommentStore } from "@threadline/application";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import { query } from "../database/query.ts";
import { wantedRows } from "../database/shared.ts";
import { listComments } from "./list-comments.ts";
import { searchComments } from "./search-comments.ts";

export function createCommentStore(db: Database): CommentStore {
  return {
    list: (workspace, request) => listComments(db, workspace, request),
    // In a transaction for its planner settings: a common word must never turn into a scan of every workspace.
    search: (workspace, search) => db.transaction((tx) => searchComments(tx, workspace, search)),

    async lastIdsAt(workspace, places) {
      const last = query
        .selectFrom("comments")
        .select("id")
        .where("workspace", "=", workspace)
        .where(sql<boolean>`resource_key = wanted.resource_key and (created_at, seq) <= (wanted.at, wanted.seq)`)
        .orderBy("createdAt", "desc")
        .orderBy("seq", "desc")
        .limit(1);
      const wanted = places.map((place) => ({ workspace, ...place }));
      const rows = await db.rows(
        query
          .selectFrom(wantedRows(wanted, { resourceKey: "uuid", at: "timestamptz", seq: "bigint" }))
          .leftJoinLateral(last.as("last"), (join) => join.onTrue())
          .select("last.id")
          .orderBy("wanted.place"),
      );
      return rows.map(({ id }) => id);
    },
  };
}
