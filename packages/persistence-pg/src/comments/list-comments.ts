import { type CommentQuery, decodeCursor, type Page, pageOf } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { sql } from "kysely";
import { hasStatus, scanning, when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { type CommentRow, commentColumns, toComment } from "./comment-row.ts";

export async function listComments(db: Session, workspace: string, query: CommentQuery): Promise<Page<Comment>> {
  const after = query.cursor === undefined ? undefined : decodeCursor(query.cursor, ["time", "integer"]);
  const anchor = Object.keys(query.metadata ?? {}).length > 0 ? JSON.stringify(query.metadata) : undefined;
  const rows = await db.rawRows(
    sql<CommentRow>`
      select ${commentColumns}
      from threadline.comments
      where workspace = ${workspace} and resource_key = ${resourceKey(query)}
        ${when(query.status, hasStatus)}
        ${when(anchor, (json) => sql`metadata @> ${json}`)}
        ${scanning({ direction: "forward", from: after && { at: after[0], seq: after[1] }, limit: query.limit + 1 })}`,
    { replan: anchor !== undefined },
  );
  return pageOf(
    rows,
    query.limit,
    (row) => toComment(workspace, query, row),
    (row) => [row.created_at, row.seq],
  );
}
