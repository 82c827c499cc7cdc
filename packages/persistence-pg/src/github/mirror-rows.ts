import type { MirrorQuery, Placed } from "@threadline/application";
import { GITHUB_RESOURCE_TYPE, type MirrorRow, type MirrorTable, placementOf } from "@threadline/domain";
import { sql } from "kysely";
import { type Clause, scanning, when, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";

/** One version of one of a workspace's tables. */
export interface TableVersion {
  workspace: string;
  table: MirrorTable;
  /** Absent means whichever is live when the statement runs, so a reader never meets one that is being deleted. */
  version?: number;
}

export function tableOf(table: MirrorTable): Clause {
  return sql.raw(`threadline.github_${table}`);
}

export function within({ workspace, table, version }: TableVersion): Clause {
  const live = sql`(
    select coalesce((live_versions ->> ${table}::text)::integer, 0)
    from threadline.github_mirrors where workspace = ${workspace}
  )`;
  return sql`workspace = ${workspace} and version = ${version ?? live}`;
}

export async function loadRows<Table extends MirrorTable>(
  db: Session,
  of: TableVersion,
  ids: string[],
): Promise<MirrorRow<Table>[]> {
  if (ids.length === 0) return [];
  // As one value, which is parsed in one call.
  const [found] = await db.rawRows(sql<{ rows: MirrorRow<Table>[] | null }>`
    select json_agg(row) as rows
    from json_array_elements_text(${JSON.stringify(ids)}) as wanted (id),
    lateral (select row from ${tableOf(of.table)} where ${within(of)} and id = wanted.id limit 1) found`);
  return found?.rows ?? [];
}

export async function saveRows(
  db: Session,
  { workspace, table, version }: TableVersion,
  rows: MirrorRow[],
): Promise<void> {
  const given = rows.map((row) => ({ id: row.id, ...placementOf(table, row), row }));
  await db.rawRows(sql`
    insert into ${tableOf(table)} (workspace, version, id, parent, created_at, seq, row)
    select ${workspace}, ${version}, id, parent, to_timestamp(time / 1000), seq, row
    from json_to_recordset(${JSON.stringify(given)}) as given (id text, parent text, time float8, seq bigint, row json)
    on conflict (id, workspace, version) do update
    set parent = excluded.parent, created_at = excluded.created_at, seq = excluded.seq, row = excluded.row`);
}

export async function idsUnder(db: Session, of: TableVersion, parents: string[]): Promise<string[]> {
  const rows = await db.rawRows(
    sql<{ id: string }>`select id from ${tableOf(of.table)} where ${within(of)} and parent = any (${parents}::text[])`,
  );
  return rows.map((row) => row.id);
}

export function scanRows<Table extends MirrorTable>(
  db: Session,
  of: TableVersion,
  query: MirrorQuery<Table>,
): Promise<Placed<MirrorRow<Table>>[]> {
  const where = JSON.stringify(query.where ?? {});
  const order = sql.raw(query.direction === "forward" ? "asc" : "desc");
  return db.rawRows(sql<Placed<MirrorRow<Table>>>`
    select created_at as at, seq, row as item
    from unnest(${query.parents}::text[]) as wanted (parent),
    lateral (
      select created_at, seq, row
      from (
        select *, ${sql.lit(GITHUB_RESOURCE_TYPE)} as resource_type, id as resource_id from ${tableOf(of.table)}
      ) named
      where ${within(of)} and parent = wanted.parent
        ${when(query.id, (id) => sql`id = ${id}`)}
        ${when(query.scope, withinScope)}
        ${when(where === "{}" ? undefined : where, (json) => sql`(row -> 'fields')::jsonb @> ${json}`)}
        ${scanning(query)}
    ) found
    order by created_at ${order}, seq ${order}
    limit ${query.limit}`);
}
