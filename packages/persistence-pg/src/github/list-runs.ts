import { decodeCursor, type Page, type PageRequest, pageOf } from "@threadline/application";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import type { GitHubJsonColumns } from "./json-columns.ts";

type RunTable = "githubRuns" | "githubReplays";

type RunOf<Table extends RunTable> = GitHubJsonColumns[`${Table}.run`];

type ListRuns<Run> = (db: Session, workspace: string, page: PageRequest) => Promise<Page<Run>>;

const AFTER_EVERY_ID = "ffffffff-ffff-ffff-ffff-ffffffffffff";

export const listPollRuns = runsOf("githubRuns");
export const listReplayRuns = runsOf("githubReplays");

/** Lists newest first, as the ids are in order of time. */
function runsOf<Table extends RunTable>(table: Table): ListRuns<RunOf<Table>> {
  const select = prepared(({ workspace, before, count }: { workspace: string; before: string; count: number }) =>
    query
      .selectFrom<RunTable>(table)
      .select(["id", "run"])
      .where("workspace", "=", workspace)
      .where("id", "<", before)
      .orderBy("id", "desc")
      .limit(count),
  );
  return async (db, workspace, { limit, cursor }) => {
    const [before] = cursor === undefined ? [AFTER_EVERY_ID] : decodeCursor(cursor, ["uuid"]);
    const rows = await db.rows(select({ workspace, before, count: limit + 1 }));
    return pageOf(
      rows,
      limit,
      ({ run }) => run as RunOf<Table>,
      ({ id }) => [id],
    );
  };
}
