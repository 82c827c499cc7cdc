import { decodeCursor, type Page, type PageRequest, pageOf } from "@threadline/application";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import type { GitHubJsonColumns } from "./json-columns.ts";

type RunTable = "githubRuns" | "githubReplays";

/** Lists polls or replays, newest first. Their ids are in order of time. */
export async function listRuns<Table extends RunTable>(
  db: Session,
  table: Table,
  workspace: string,
  { limit, cursor }: PageRequest,
): Promise<Page<GitHubJsonColumns[`${Table}.run`]>> {
  let select = query
    .selectFrom<RunTable>(table)
    .select(["id", "run"])
    .where("workspace", "=", workspace)
    .orderBy("id", "desc")
    .limit(limit + 1);
  if (cursor !== undefined) select = select.where("id", "<", decodeCursor(cursor, ["uuid"])[0]);
  return pageOf(
    await db.rows(select),
    limit,
    ({ run }) => run as GitHubJsonColumns[`${Table}.run`],
    ({ id }) => [id],
  );
}
