import { sql } from "kysely";
import type { Clause } from "../../database/clauses.ts";
import type { Session } from "../../database/database.ts";
import { within } from "../mirror-rows.ts";

/** Reviews have no list that a sweep could read, so those of open pull requests are read again instead. */
export async function queueUnseen(db: Session, workspace: string, repositoryId: number, mark: number): Promise<void> {
  const isMarked = (key: string): Clause => sql`exists (
    select from threadline.github_digests
    where workspace = ${workspace} and key = ${sql.ref(key)} and sweep_mark = ${mark} offset 0
  )`;
  await db.rawRows(sql`
    with recursive listed as (
      select id, seq as number, row -> 'fields' as fields, ${isMarked("items.id")} as is_seen
      from threadline.github_items items
      where ${within({ workspace, table: "items" })}
        and parent = ${String(repositoryId)} and created_at is not null
    ),
    -- A comment may name any key that its item has had. Those of an unseen item share its fate, which one probe finds.
    names as (
      select id::text collate "C" as name, number from listed where is_seen
      union
      select earlier collate "C", number
      from names,
      lateral (
        select json_array_elements_text(row -> 'fields' -> 'transferredFrom') as earlier
        from threadline.github_items where ${within({ workspace, table: "items" })} and id = name
      ) transfers
    ),
    comments as (
      select comment.id, number
      from names,
      lateral (
        select id from threadline.github_comments
        where ${within({ workspace, table: "comments" })}
          and parent = name and created_at is not null and id not like 'review:%'
        offset 0
      ) comment
    )
    insert into threadline.github_tasks (workspace, repository_id, number, target)
    select ${workspace}::text, ${repositoryId}::bigint, number, target
    from (
      select number, 'item' as target from listed where not is_seen
      union all
      select number, id from comments where not ${isMarked("comments.id")}
      union all
      select number, 'reviews' from listed where fields ->> 'isPullRequest' = 'true' and fields ->> 'state' = 'open'
    ) tasks
    on conflict do nothing`);
}
