import { type CommentQuery, decodeCursor, type Page, pageOf, resourceKeyOf } from "@threadline/application";
import type { Comment, ThreadStatus } from "@threadline/domain";
import { sql } from "kysely";
import { hasStatus, type ScanStart, scanning, startOf } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { COMMENT_COLUMNS, toComment } from "./comment-row.ts";

interface Parameters extends ScanStart {
  workspace: string;
  resourceKey: string;
}

function selectPage(parameters: Parameters, status?: ThreadStatus, anchor?: string) {
  let page = query
    .selectFrom("comments")
    .select(COMMENT_COLUMNS)
    .where("workspace", "=", parameters.workspace)
    .where("resourceKey", "=", parameters.resourceKey);
  if (status) page = page.where(hasStatus(status));
  if (anchor) page = page.where(sql<boolean>`metadata @> ${anchor}`);
  return page.modifyEnd(scanning("forward", parameters));
}

const selectPlainPage = prepared((parameters: Parameters) => selectPage(parameters));

export async function listComments(db: Session, workspace: string, request: CommentQuery): Promise<Page<Comment>> {
  const { cursor, limit, status, metadata = {} } = request;
  const after = cursor === undefined ? undefined : decodeCursor(cursor, ["time", "integer"]);
  const start = startOf({ direction: "forward", from: after && { at: after[0], seq: after[1] }, limit: limit + 1 });
  const parameters = { workspace, resourceKey: resourceKeyOf(request), ...start };
  const anchor = Object.keys(metadata).length > 0 ? JSON.stringify(metadata) : undefined;
  const page = status || anchor ? selectPage(parameters, status, anchor) : selectPlainPage(parameters);
  return pageOf(
    await db.rows(page, { replan: anchor !== undefined }),
    limit,
    (row) => toComment(workspace, request, row),
    (row) => [row.createdAt, row.seq],
  );
}
