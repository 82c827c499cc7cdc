import { type Act, inboxChange, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceColumns } from "../comments/comment-row.ts";
import { type Clause, when } from "../database/clauses.ts";
import { resourceKey } from "../database/keys.ts";

/** Call before deleting the comments whose ids `doomed` selects: their notifications go with them. */
export async function announceRemovals(db: WriteSession, workspace: string, doomed: Clause, at: string): Promise<void> {
  const rows = await db.rawRows(sql<ResourceRef & { recipient: string }>`
    select distinct recipient, ${resourceColumns}
    from (${doomed}) doomed, lateral (
      select recipient, resource_type, resource_id from threadline.notifications
      where workspace = ${workspace} and comment_id = doomed.id offset 0
    ) notified
    order by recipient`);
  for (const row of rows) db.append(inboxChange(row.recipient, at, row));
}

/** Reads the actor's notifications on a resource, up to a comment if one is given. */
export async function readResource(
  db: WriteSession,
  workspace: string,
  resource: ResourceRef,
  upTo: string | undefined,
  { actor, at }: Act,
): Promise<void> {
  const position = (id: Clause | string): Clause =>
    sql`(select (created_at, seq) from threadline.comments where workspace = ${workspace} and id = ${id})`;
  const read = await db.rawRows(sql`
    with read as (
      update threadline.notifications set read_at = ${at}
      where workspace = ${workspace} and resource_key = ${resourceKey(resource)} and recipient = ${actor} and read_at is null
        ${when(upTo, (id) => sql`${position(sql`comment_id`)} <= ${position(id)}`)}
      returning id
    )
    select from read limit 1`);
  if (read.length > 0) db.append(inboxChange(actor, at, resource));
}
