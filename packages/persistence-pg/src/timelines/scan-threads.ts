import type { Placed, Scan, StoredThread } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import { type CommentRow, commentColumns, toPlacedComment } from "../comments/comment-row.ts";
import { scanning } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";

export async function scanThreads(
  db: Session,
  workspace: string,
  resource: ResourceRef,
  scan: Scan,
  repliesEach: number,
): Promise<Placed<StoredThread>[]> {
  const rows = await db.rawRows(sql<CommentRow & { replies: number | null }>`
    with roots as (
      select ${commentColumns},
        (select replies from threadline.reply_counts where workspace = ${workspace} and root_id = comments.id)
      from threadline.comments
      where workspace = ${workspace} and resource_key = ${resourceKey(resource)} and parent_id is null
        ${scanning(scan)}
    )
    select * from roots
    union all
    select reply.*, null
    from roots, lateral (
      select ${commentColumns}
      from threadline.comments
      where workspace = ${workspace} and parent_id = roots.id
      order by created_at desc, seq desc
      limit ${repliesEach}
    ) reply
    where roots.replies > 0
    order by created_at, seq`);

  const threads = new Map<string, Placed<StoredThread>>();
  for (const row of rows.filter((root) => !root.parent_id)) {
    const { at, seq, item: comment } = toPlacedComment(workspace, resource, row);
    threads.set(row.id, { at, seq, item: { comment, replyCount: row.replies ?? 0, lastReplies: [] } });
  }
  for (const row of rows) {
    if (row.parent_id) threads.get(row.parent_id)?.item.lastReplies.push(toPlacedComment(workspace, resource, row));
  }
  return scan.direction === "forward" ? [...threads.values()] : [...threads.values()].reverse();
}
