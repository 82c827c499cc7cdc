import { type Act, commentChange, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { announceRemovals } from "../notifications/side-effects.ts";
import { resourceColumns } from "./comment-row.ts";

/** The foreign key takes the replies. They are logged before their parent. */
export async function removeComment(db: WriteSession, workspace: string, id: string, act: Act): Promise<boolean> {
  const thread = sql`
    select id from threadline.comments where workspace = ${workspace} and parent_id = ${id}
    union all select ${id}::uuid`;
  await announceRemovals(db, workspace, thread, act.at);

  const removed = await db.rawRows(sql<ResourceRef & { id: string; parent_id: string | null }>`
    with deleted as (
      delete from threadline.comments where workspace = ${workspace} and id = ${id} returning *
    ),
    unfollowed as (
      delete from threadline.follows
      where workspace = ${workspace} and resource_key = (select resource_key from deleted) and target = ${id}
    )
    select id, parent_id, ${resourceColumns}
    from (
      select * from threadline.comments where workspace = ${workspace} and parent_id = ${id}
      union all
      select * from deleted
    ) thread
    order by parent_id is null, seq desc`);
  for (const row of removed) {
    db.append(commentChange("comment.deleted", { ...row, parentId: row.parent_id ?? undefined }, act));
  }
  return removed.length > 0;
}
