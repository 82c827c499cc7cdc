import type { Records } from "@threadline/application";
import { sql } from "kysely";
import { rowOf } from "../comments/add-comments.ts";
import type { Insertion } from "./insert-records.ts";

/** Made before the counter is taken, while the batch before is still in the database. */
export interface ImportedRow {
  comment: Records["comment"];
  row: ReturnType<typeof rowOf>;
}

export function importedRow(workspace: string, comment: Records["comment"]): ImportedRow {
  const row = Object.assign(rowOf({ tenant: workspace, ...comment }), { resolved: comment.resolvedAt !== undefined });
  return { comment, row };
}

/** Unlike a create, this keeps each comment's own time. A reply whose parent has just gone is left out. */
export async function insertComments({ db, workspace, place }: Insertion, imported: ImportedRow[]): Promise<void> {
  const given = imported.map(({ comment, row }) => Object.assign(row, { seq: place(comment) }));
  for (const level of [given.filter((row) => !row.parent_id), given.filter((row) => row.parent_id)]) {
    if (level.length === 0) continue;
    await db.rawRows(sql`
      with inserted as (
        insert into threadline.comments (
          workspace, id, resource_key, parent_id, seq, created_at, resolved, resource_type, resource_id, author, body,
          extras, metadata, terms
        )
        select ${workspace}, id, resource_key, parent_id, seq, created_at, coalesce(parent.resolved, given.resolved),
          resource_type, resource_id, author, body, extras, metadata, terms
        from json_populate_recordset(null::threadline.comments, ${JSON.stringify(level)}) given
        left join lateral (
          select resolved from threadline.comments where workspace = ${workspace} and id = given.parent_id limit 1
        ) parent on true
        where given.parent_id is null or parent.resolved is not null
        on conflict do nothing
        returning resource_key, author, created_at, seq
      ),
      -- An old comment can land behind somebody's read marker.
      passed as (
        select resource_key, subject, count(*)
        from (select distinct resource_key from inserted) touched
        cross join lateral (
          select subject, marker_at, marker_seq from threadline.readers
          where workspace = ${workspace} and resource_key = touched.resource_key and marker_at is not null
          offset 0
        ) reader
        join inserted using (resource_key)
        where author <> subject and (created_at, seq) <= (marker_at, marker_seq)
        group by resource_key, subject
      )
      insert into threadline.readers as known (workspace, resource_key, subject, read)
      select ${workspace}, resource_key, subject, count from passed
      on conflict (workspace, resource_key, subject) do update set read = known.read + excluded.read`);
  }

  const revisions = imported.flatMap(({ comment: { id, revisions = [] } }) =>
    revisions.map((revision) => ({ id, ...revision })),
  );
  if (revisions.length === 0) return;
  await db.rawRows(sql`
    insert into threadline.revisions (workspace, comment_id, version, created_at, body)
    select ${workspace}::text, id, version, "createdAt", body
    from json_to_recordset(${JSON.stringify(revisions)}) as given (id uuid, version integer, "createdAt" timestamptz, body text)
    where exists (select from threadline.comments where workspace = ${workspace} and id = given.id offset 0)
    on conflict do nothing`);
}
