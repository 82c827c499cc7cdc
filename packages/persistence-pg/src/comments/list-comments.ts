import type { CommentQuery } from "@threadline/application";
import type { Comment, Page } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { decodeCursor, pageOf } from "../database/paging.ts";
import { type CommentRow, commentColumns, toComment } from "./comment-row.ts";

export async function listComments(db: Session, workspace: string, query: CommentQuery): Promise<Page<Comment>> {
  const [time, seq] = query.cursor === undefined ? ["-infinity", 0] : decodeCursor(query.cursor, ["time", "integer"]);
  const rows = await db.rows(sql<CommentRow>`
    select ${commentColumns}
    from threadline.comments
    where workspace = ${workspace} and resource_key = ${resourceKey(query)} and (created_at, seq) > (${time}, ${seq})
    order by created_at, seq
    limit ${query.limit + 1}`);
  return pageOf(
    rows,
    query.limit,
    (row) => toComment(workspace, query, row),
    (row) => [row.created_at, row.seq],
  );
}
