import type { MirrorTable } from "@threadline/domain";
import { type RawBuilder, sql } from "kysely";

/** These tables all have the same columns. */
export const TABLE_NAMES = {
  repositories: "githubRepositories",
  actors: "githubActors",
  items: "githubItems",
  comments: "githubComments",
  pushes: "githubPushes",
  tallies: "githubTallies",
} as const satisfies Record<MirrorTable, string>;

export function tableOf(table: MirrorTable): RawBuilder<unknown> {
  return sql.raw(`threadline.github_${table}`);
}

/** The statement looks the version up itself, so a reader never meets a version that is being deleted. */
export function liveVersion(workspace: string, table: MirrorTable): RawBuilder<number> {
  return sql`(
    select coalesce((live_versions ->> ${sql.lit(table)})::integer, 0)
    from threadline.github_mirrors
    where workspace = ${workspace}
  )`;
}
