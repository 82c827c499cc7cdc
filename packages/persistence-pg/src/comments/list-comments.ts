import {
  type CommentQuery,
  countThatFit,
  decodeCursor,
  type Page,
  pageOf,
  resourceKeyOf,
} from "@threadline/application";
import type { Comment, Position, ThreadStatus } from "@threadline/domain";
import { isFiltering, type ThreadFilter } from "@threadline/domain";
import type { InferResult } from "kysely";
import { sql } from "kysely";
import { fitting } from "../anchors/thread-conditions.ts";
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

function selectPage(parameters: Parameters, status?: ThreadStatus) {
  let page = query
    .selectFrom("comments")
    .select(COMMENT_COLUMNS)
    .where("workspace", "=", parameters.workspace)
    .where("resourceKey", "=", parameters.resourceKey);
  if (status) page = page.where(hasStatus(status));
  return page.modifyEnd(scanning("forward", parameters));
}

/** The comments that fit, and their replies. It costs as much as there are that fit, however many others there are. */
function selectFilteredPage(parameters: Parameters, filter: ThreadFilter) {
  const own = query.selectFrom("comments").where("workspace", "=", parameters.workspace);
  const places = own.select(["id", "createdAt", "seq"]);
  const replies = places.where("parentId", "=", sql<string>`fitting.id`).modifyEnd(scanning("forward", parameters));
  return sql<InferResult<ReturnType<typeof selectPage>>[number]>`
    with fitting as materialized ${places.where(fitting(parameters.resourceKey, filter))}
    select comment.* from (
      select id
      from (select * from fitting union select reply.* from fitting, lateral ${replies} reply) found
      where true ${scanning("forward", parameters)}
    ) page,
    lateral ${own.select(COMMENT_COLUMNS).where("id", "=", sql<string>`page.id`).limit(1)} comment
    order by created_at, seq`;
}

const selectPlainPage = prepared((parameters: Parameters) => selectPage(parameters));

export async function listComments(db: Session, workspace: string, request: CommentQuery): Promise<Page<Comment>> {
  const { cursor, limit, status, anchorId, metadata } = request;
  const after = cursor === undefined ? undefined : decodeCursor(cursor, ["time", "integer"]);
  const resourceKey = resourceKeyOf(request);
  const isFiltered = isFiltering({ anchorId, metadata });
  const read = (from: Position | undefined, count: number) => {
    const parameters = { workspace, resourceKey, ...startOf({ direction: "forward", from, limit: count }) };
    if (isFiltered) return db.rows(selectFilteredPage(parameters, request), { replan: true });
    return db.rows(status ? selectPage(parameters, status) : selectPlainPage(parameters));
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
