import type { MirrorTable } from "@threadline/domain";
import { type Expression, sql } from "kysely";
import { query } from "../database/query.ts";

/** These tables all have the same columns. */
export const TABLE_NAMES = {
  repositories: "githubRepositories",
  actors: "githubActors",
  items: "githubItems",
  comments: "githubComments",
  pushes: "githubPushes",
  tallies: "githubTallies",
} as const satisfies Record<MirrorTable, string>;

/** The statement looks the version up itself, so a reader never meets a version that is being deleted. */
export function liveVersion(workspace: string, table: MirrorTable): Expression<number> {
  return query
    .selectFrom("githubMirrors")
    .select(sql<number>`coalesce((live_versions ->> ${sql.lit(table)})::integer, 0)`.as("version"))
    .where("workspace", "=", workspace)
    .$asScalar();
}
