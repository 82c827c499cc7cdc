import { decodeCursor, type Page, type PageRequest, pageOf } from "@threadline/application";
import { type Act, type Comment, commentChange, type Revision } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";

export async function listRevisions(
  db: Session,
  workspace: string,
  id: string,
  { limit, cursor }: PageRequest,
): Promise<Page<Revision>> {
  const [after] = cursor === undefined ? [0] : decodeCursor(cursor, ["integer"]);
  const rows = await db.rawRows(sql<Revision>`
    select version, body, created_at as "createdAt"
    from threadline.revisions
    where workspace = ${workspace} and comment_id = ${id} and version > ${after}::bigint
    order by version
    limit ${limit + 1}`);
  return pageOf(
    rows,
    limit,
    (row) => row,
    (row) => [row.version],
  );
}

export async function purgeRevisions(db: WriteSession, comment: Comment, act: Act): Promise<void> {
  const purged = await db.rawRows(sql`
    delete from threadline.revisions where workspace = ${comment.tenant} and comment_id = ${comment.id}
    returning version`);
  if (purged.length > 0) db.append(commentChange("revisions.purged", comment, act));
}
