import { decodeCursor, type Page, type PageRequest, pageOf } from "@threadline/application";
import { sql } from "kysely";
import { when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";

/** Polls or replays, newest first. Their ids are in order of time. */
export async function listRuns<Run>(
  db: Session,
  table: "github_runs" | "github_replays",
  workspace: string,
  { limit, cursor }: PageRequest,
): Promise<Page<Run>> {
  const [before] = cursor === undefined ? [] : decodeCursor(cursor, ["uuid"]);
  const rows = await db.rawRows(sql<{ id: string; run: Run }>`
    select id, run from ${sql.id("threadline", table)}
    where workspace = ${workspace} ${when(before, (id) => sql`id < ${id}`)}
    order by id desc
    limit ${limit + 1}`);
  return pageOf(
    rows,
    limit,
    ({ run }) => run,
    ({ id }) => [id],
  );
}
