import type { CommentCount } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";

interface CountRow {
  comments: number | null;
  unresolved: number | null;
  last_at: string | null;
  unread: number | null;
}

export async function countComments(
  db: Session,
  workspace: string,
  resources: ResourceRef[],
  reader?: string,
): Promise<CommentCount[]> {
  const unread = sql`comments - coalesce((
    select authored + read from threadline.readers
    where workspace = ${workspace} and resource_key = wanted.key and subject = ${reader}
  ), 0)`;
  const rows = await db.rawRows(sql<CountRow>`
    select comments, unresolved, last_at, ${reader === undefined ? sql`null` : unread} as unread
    from unnest(${`{${resources.map(resourceKey)}}`}::uuid[]) with ordinality as wanted (key, place)
    left join lateral (
      select comments, unresolved, last_at
      from threadline.resources
      where workspace = ${workspace} and key = wanted.key
      limit 1
    ) found on true
    order by place`);
  return resources.map(({ resourceId }, index) => {
    const row = rows[index] as CountRow;
    return {
      resourceId,
      comments: row.comments ?? 0,
      unresolved: row.unresolved ?? 0,
      lastActivityAt: row.last_at ?? undefined,
      unread: reader === undefined ? undefined : (row.unread ?? 0),
    };
  });
}
