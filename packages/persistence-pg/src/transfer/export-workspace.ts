import { EXPORT_VERSION, type RecordType, type TransferRecord } from "@threadline/application";
import type { ResourceRef, Revision } from "@threadline/domain";
import { sql } from "kysely";
import { type CommentRow, commentColumns, resourceColumns, toComment } from "../comments/comment-row.ts";
import { type Clause, when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { withoutNulls } from "../database/without-nulls.ts";

type Write = (records: TransferRecord[]) => Promise<void>;
type StoredComment = CommentRow & ResourceRef & { revisions: Revision[] | null };

/** Expects a transaction with one snapshot. Each table is read through a cursor, so memory stays flat. */
export async function exportWorkspace(
  db: Session,
  workspace: string,
  subject: string | undefined,
  write: Write,
): Promise<void> {
  let records = 0;
  async function copy<Row extends object>(
    type: RecordType,
    query: Clause,
    shape: (row: Row) => object[] = (row) => [withoutNulls(row)],
  ): Promise<void> {
    await db.rawRows(sql`declare export no scroll cursor for ${query}`, { replan: true });
    const fetch = sql<Row>`fetch ${sql.lit(type === "githubEvent" ? 100 : 1_000)} from export`;
    for (let rows = await db.rawRows(fetch, { replan: true }); rows.length > 0; ) {
      const lines = rows.flatMap(shape).map((fields) => ({ type, ...fields }) as TransferRecord);
      records += lines.length;
      [rows] = await Promise.all([db.rawRows(fetch, { replan: true }), write(lines)]);
    }
    await db.rawRows(sql`close export`, { replan: true });
  }

  const ours = sql`workspace = ${workspace}`;
  const theirs = (column: string): Clause => sql`${ours} ${when(subject, (only) => sql`${sql.ref(column)} = ${only}`)}`;
  const onEachResource = (query: Clause): Clause => sql`
    select found.* from (select key, ${resourceColumns} from threadline.resources where ${ours}) resources, lateral (${query} offset 0) found`;
  const onResource = sql`resource_key = resources.key`;
  const named = sql`resources."resourceType", resources."resourceId"`;

  await copy(
    "header",
    sql`
    select ${sql.lit(EXPORT_VERSION)} as version, ${workspace}::text as workspace, now()::timestamptz(3) as "exportedAt",
      coalesce((select head from threadline.workspaces where ${ours}), 0) as head,
      coalesce((select sum(authored) from threadline.readers where ${theirs("subject")}), 0) as comments`,
  );
  if (!subject)
    await copy("bar", sql`select key, deactivated, erased_at as "erasedAt" from threadline.bars where ${ours}`);
  await copy(
    "member",
    sql`select subject, name, picture, agent, as_of as "asOf" from threadline.members where ${theirs("subject")}`,
  );
  if (!subject)
    await copy(
      "resource",
      sql`select ${resourceColumns}, title, url from threadline.resources where ${ours} and coalesce(title, url) is not null`,
    );

  const comments = onEachResource(sql`
    select ${commentColumns}, ${named},
      case when extras ->> 'version' is not null then (
        select json_agg(json_build_object('version', version, 'body', body, 'createdAt', created_at) order by version)
        from threadline.revisions where ${ours} and comment_id = id
      ) end as revisions
    from threadline.comments where ${theirs("author")} and ${onResource}`);
  await copy<StoredComment>("comment", sql`${comments} order by seq`, (row) => {
    const revisions = row.revisions?.map((each) => ({ ...each, createdAt: new Date(each.createdAt).toISOString() }));
    return [{ ...toComment(workspace, row, row), tenant: undefined, seq: row.seq, revisions }];
  });
  if (subject) {
    await copy(
      "reaction",
      onEachResource(sql`
      select id as "commentId", reaction ->> 'emoji' as emoji
      from threadline.comments, jsonb_array_elements((extras -> 'reactions')::jsonb) reaction
      where ${ours} and ${onResource} and reaction -> 'subjects' ? ${subject}`),
    );
  }

  await copy(
    "activity",
    sql`
    select id, ${resourceColumns}, kind, actor, text, created_at as "occurredAt", seq
    from threadline.activities where ${theirs("actor")} order by seq`,
  );
  await copy(
    "marker",
    onEachResource(sql`
    select ${named}, subject, last.id as "commentId"
    from threadline.readers, lateral (
      select id from threadline.comments
      where ${ours} and ${onResource} and (created_at, seq) <= (marker_at, marker_seq)
      order by created_at desc, seq desc limit 1
    ) last
    where ${theirs("subject")} and ${onResource}`),
  );
  await copy(
    "follow",
    sql`
    select ${resourceColumns}, subject, nullif(target, resource_key) as "threadId", state from threadline.follows where ${theirs("subject")}`,
  );
  const notifications = (state: Clause): Clause => sql`
    select id as seq, recipient, comment_id as "commentId", kind, created_at as "createdAt", read_at as "readAt"
    from threadline.notifications where ${theirs("recipient")} and ${onResource} and ${state}`;
  await copy(
    "notification",
    sql`${onEachResource(sql`${notifications(sql`read_at is null`)} union all ${notifications(sql`read_at is not null`)}`)} order by seq`,
  );

  if (!subject) {
    await copy("githubLink", sql`select ${resourceColumns}, item from threadline.github_links where ${ours}`);
    await copy(
      "githubEvent",
      sql`
      select delivery_id as id, type as event, status, repository_id as "repositoryId", received_at as "receivedAt",
        retry_at as "retryAt", coalesce(errors, '[]') as errors, payload
      from threadline.github_events where ${ours} order by seq`,
    );
    await copy("githubMirror", sql`select removed, deliveries from threadline.github_mirrors where ${ours}`);
  }
  await write([{ type: "end", records }]);
}
