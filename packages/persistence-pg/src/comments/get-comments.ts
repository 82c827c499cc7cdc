import type { Comment, ResourceRef } from "@threadline/domain";
import { isUuid } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { type CommentRow, commentColumns, resourceColumns, toComment } from "./comment-row.ts";

export async function getComments(db: Session, workspace: string, ids: string[]): Promise<(Comment | undefined)[]> {
  // The limit keeps the planner from turning these lookups into a join over the table.
  const rows = await db.rawRows(sql<CommentRow & ResourceRef>`
    select found.*
    from unnest(${ids.filter(isUuid)}::uuid[]) as wanted (id),
    lateral (
      select ${commentColumns}, ${resourceColumns}
      from threadline.comments
      where workspace = ${workspace} and id = wanted.id
      limit 1
    ) found`);
  const byId = new Map(rows.map((row) => [row.id, toComment(workspace, row, row)]));
  return ids.map((id) => byId.get(id));
}
