import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { within } from "../mirror-rows.ts";

/** Reviews have no list that a sweep could read, so those of open pull requests are read again instead. */
export async function queueUnseen(db: Session, workspace: string, repositoryId: number, mark: number): Promise<void> {
  await db.rows(sql`
    with listed as (
      select id, seq as number, row -> 'fields' as fields
      from threadline.github_items
      where ${within({ workspace, table: "items" })} and parent = ${String(repositoryId)} and created_at is not null
    ),
    things as (
      select id as key, number, 'item' as what from listed
      union all
      select comment.id, number, comment.id
      from listed,
      lateral (select listed.id union all select json_array_elements_text(fields -> 'transferredFrom')) as names (name),
      lateral (
        select id from threadline.github_comments
        where ${within({ workspace, table: "comments" })} and parent = name and created_at is not null and id not like 'review:%'
        offset 0
      ) comment
    )
    insert into threadline.github_tasks (workspace, repository_id, number, what)
    select ${workspace}::text, ${repositoryId}::bigint, number, what
    from (
      select number, what from things
      where not exists (
        select from threadline.github_sightings where workspace = ${workspace} and key = things.key and sweep_mark = ${mark} offset 0
      )
      union all
      select number, 'reviews' from listed where fields ->> 'isPullRequest' = 'true' and fields ->> 'state' = 'open'
    ) tasks
    on conflict do nothing`);
}
