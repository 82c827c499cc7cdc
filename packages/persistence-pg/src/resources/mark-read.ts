import { type Act, type ResourceRef, readChange } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { readResource } from "../notifications/side-effects.ts";

export async function markRead(
  db: WriteSession,
  workspace: string,
  resource: ResourceRef,
  commentId: string | undefined,
  act: Act,
): Promise<void> {
  await readResource(db, workspace, resource, commentId, act);
  if (await moveMarker(db, workspace, resource, commentId, act.actor)) db.append(readChange(resource, act));
}

export async function moveMarker(
  db: Session,
  workspace: string,
  resource: ResourceRef,
  commentId: string | undefined,
  reader: string,
): Promise<boolean> {
  const key = resourceKey(resource);
  const target =
    commentId === undefined
      ? sql`select last_at, last_seq from threadline.resources where workspace = ${workspace} and key = ${key}`
      : sql`select created_at, seq from threadline.comments where workspace = ${workspace} and id = ${commentId} and resource_key = ${key}`;
  // It counts what is left unread, which is little when people read to the end. "read" starts out with the reader's
  // own comments in it, and those are taken off on conflict: a reader without a row has none.
  const moved = await db.rawRows(sql`
    insert into threadline.readers as known (workspace, resource_key, subject, marker_at, marker_seq, read)
    select workspace, key, ${reader}::text, target.at, target.seq, comments - (
      select count(*) from threadline.comments
      where workspace = ${workspace} and resource_key = ${key} and (created_at, seq) > (target.at, target.seq)
        and author <> ${reader}
    )
    from threadline.resources, (${target}) as target (at, seq)
    where workspace = ${workspace} and key = ${key} and target.at is not null
    on conflict (workspace, resource_key, subject) do update
    set marker_at = excluded.marker_at, marker_seq = excluded.marker_seq, read = excluded.read - known.authored
    where known.marker_at is null or (known.marker_at, known.marker_seq) < (excluded.marker_at, excluded.marker_seq)
    returning subject`);
  return moved.length > 0;
}
