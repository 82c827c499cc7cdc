import type { Follow } from "@threadline/application";
import { type Act, type FollowState, type FollowTarget, followChange, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";

export async function saveFollow(
  db: WriteSession,
  workspace: string,
  target: FollowTarget,
  state: FollowState | undefined,
  act: Act,
): Promise<void> {
  const key = resourceKey(target);
  const id = target.threadId ?? key;
  const changed = await db.rawRows(
    state
      ? sql`
        insert into threadline.follows as known (workspace, resource_key, target, subject, state, since, resource_type, resource_id)
        select ${workspace}, ${key}, ${id}, ${act.actor}, ${state}, ${db.head() + 1}, ${target.resourceType}, ${target.resourceId}
        where true ${when(target.threadId, (thread) => sql`exists (select from threadline.comments where workspace = ${workspace} and id = ${thread})`)}
        on conflict (resource_key, workspace, target, subject) do update set state = excluded.state, since = excluded.since
        where known.state <> excluded.state
        returning subject`
      : sql`
        delete from threadline.follows
        where workspace = ${workspace} and resource_key = ${key} and target = ${id} and subject = ${act.actor}
        returning subject`,
  );
  if (changed.length > 0) db.append(followChange(target, act));
}

export async function listFollows(db: Session, workspace: string, on: ResourceRef, subject: string): Promise<Follow[]> {
  const rows = await db.rawRows(sql<{ thread: string | null; state: FollowState }>`
    select nullif(target, resource_key) as thread, state
    from threadline.follows
    where workspace = ${workspace} and resource_key = ${resourceKey(on)} and subject = ${subject}
    order by thread nulls first`);
  return rows.map(({ thread, state }) => ({ threadId: thread ?? undefined, state }));
}
