import {
  type CommentQuery,
  countThatFit,
  decodeCursor,
  type Page,
  pageOf,
  resourceKeyOf,
} from "@threadline/application";
import type { Comment, Position, ThreadStatus } from "@threadline/domain";
import { sql } from "kysely";
import { fitting } from "../anchors/thread-conditions.ts";
import type { Condition } from "../database/clauses.ts";
import { hasStatus, type ScanStart, scanning, startOf } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { COMMENT_COLUMNS, toComment } from "./comment-row.ts";

// A long page is read in steps, so that few rows are loaded beyond those that fit in it.
const ROWS_PER_STEP = 101;

interface Parameters extends ScanStart {
  workspace: string;
  resourceKey: string;
}

function selectPage(parameters: Parameters, status?: ThreadStatus, fits?: Condition) {
  const onResource = query
    .selectFrom("comments")
    .where("workspace", "=", parameters.workspace)
    .where("resourceKey", "=", parameters.resourceKey);
  let page = onResource.select(COMMENT_COLUMNS);
  if (status) page = page.where(hasStatus(status));
  if (fits) page = page.where(sql<boolean>`(${fits} or parent_id = any (array${onResource.select("id").where(fits)}))`);
  return page.modifyEnd(scanning("forward", parameters));
}

const selectPlainPage = prepared((parameters: Parameters) => selectPage(parameters));

export async function listComments(db: Session, workspace: string, request: CommentQuery): Promise<Page<Comment>> {
  const { cursor, limit, status, anchorId, metadata } = request;
  const after = cursor === undefined ? undefined : decodeCursor(cursor, ["time", "integer"]);
  const resourceKey = resourceKeyOf(request);
  const fits = fitting({ anchorId, metadata });
  const read = (from: Position | undefined, count: number) => {
    const parameters = { workspace, resourceKey, ...startOf({ direction: "forward", from, limit: count }) };
    const page = status || fits ? selectPage(parameters, status, fits) : selectPlainPage(parameters);
    return db.rows(page, { replan: fits !== undefined });
  };

  let wanted = Math.min(limit + 1, ROWS_PER_STEP);
  const rows = await read(after && { at: after[0], seq: after[1] }, wanted);
  while (rows.length === wanted && wanted <= limit && countThatFit(rows) === wanted) {
    const { createdAt, seq } = rows[wanted - 1] as (typeof rows)[number];
    wanted = Math.min(limit + 1, wanted + ROWS_PER_STEP);
    rows.push(...(await read({ at: createdAt, seq }, wanted - rows.length)));
  }
  // If the steps ended early, the last row read shows that another page follows.
  const size = rows.length === wanted ? wanted - 1 : limit;
  return pageOf(
    rows,
    size,
    (row) => toComment(workspace, request, row),
    (row) => [row.createdAt, row.seq],
  );
}
