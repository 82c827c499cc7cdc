import { MIRROR_TABLES, type MirrorRow, type MirrorTable, placementOf } from "@threadline/domain";
import { type Compilable, type Expression, sql } from "kysely";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { jsonRows, withWorkspace } from "./bulk-rows.ts";
import { liveVersion, TABLE_NAMES } from "./mirror-tables.ts";

/** One version of one of a workspace's tables. */
export interface TableVersion {
  workspace: string;
  table: MirrorTable;
  version: number;
}

interface Parameters extends TableVersion {
  /** An array of ids, or of rows. */
  json: string;
}

type Found = { rows: MirrorRow[] | null };

const selectFromVersion = preparedPerTable((table, { workspace, version, json }: Parameters) =>
  selectByIds(workspace, table, version, json),
);

const selectFromLive = preparedPerTable((table, { workspace, json }: Omit<Parameters, "version">) =>
  selectByIds(workspace, table, liveVersion(workspace, table), json),
);

const upsertRows = preparedPerTable((table, { workspace, version, json }: Parameters) => {
  const given = jsonRows(json, { id: "text", parent: "text", time: "float8", seq: "bigint", row: "json" });
  return query
    .insertInto(TABLE_NAMES[table])
    .columns(["workspace", "version", "id", "parent", "createdAt", "seq", "row"])
    .expression(
      withWorkspace(workspace, given).select([
        sql`${version}::integer`.as("version"),
        "given.id",
        "given.parent",
        sql`to_timestamp(given.time / 1000)`.as("createdAt"),
        "given.seq",
        "given.row",
      ]),
    )
    .onConflict((conflict) =>
      conflict.columns(["id", "workspace", "version"]).doUpdateSet(({ ref }) => ({
        parent: ref("excluded.parent"),
        createdAt: ref("excluded.createdAt"),
        seq: ref("excluded.seq"),
        row: sql<string>`excluded.row`,
      })),
    );
});

export async function loadRows<Table extends MirrorTable>(
  db: Session,
  from: TableVersion,
  ids: string[],
): Promise<MirrorRow<Table>[]> {
  if (ids.length === 0) return [];
  const [found] = await db.rows(selectFromVersion({ ...from, json: JSON.stringify(ids) }));
  return (found?.rows ?? []) as MirrorRow<Table>[];
}

export async function loadLiveRows<Table extends MirrorTable>(
  db: Session,
  workspace: string,
  table: Table,
  ids: string[],
): Promise<MirrorRow<Table>[]> {
  if (ids.length === 0) return [];
  const [found] = await db.rows(selectFromLive({ workspace, table, json: JSON.stringify(ids) }));
  return (found?.rows ?? []) as MirrorRow<Table>[];
}

export async function saveRows(db: Session, into: TableVersion, rows: MirrorRow[]): Promise<void> {
  const placed = rows.map((row) => ({ id: row.id, ...placementOf(into.table, row), row }));
  await db.rows(upsertRows({ ...into, json: JSON.stringify(placed) }));
}

export async function idsUnder(
  db: Session,
  { workspace, table, version }: TableVersion,
  parents: string[],
): Promise<string[]> {
  const rows = await db.rows(
    query
      .selectFrom(TABLE_NAMES[table])
      .select("id")
      .where("workspace", "=", workspace)
      .where("version", "=", version)
      .where("parent", "=", sql<string>`any (${parents}::text[])`),
  );
  return rows.map((row) => row.id);
}

/** The rows come back as one value, which is parsed in one call. */
function selectByIds(
  workspace: string,
  table: MirrorTable,
  version: number | Expression<number>,
  ids: string,
): Compilable<Found> {
  // The limit keeps this one index lookup for each id, whatever the planner knows of the table.
  const byId = query
    .selectFrom(TABLE_NAMES[table])
    .select("row")
    .where("workspace", "=", workspace)
    .where("version", "=", version)
    .where("id", "=", sql.ref<string>("wanted.id"))
    .limit(sql.lit(1));
  return query
    .selectFrom(sql`json_array_elements_text(${ids})`.as<"wanted">(sql`wanted (id)`))
    .crossJoinLateral(byId.as("found"))
    .select(({ fn }) => fn.agg<Found["rows"]>("json_agg", ["found.row"]).as("rows"));
}

function preparedPerTable<Given extends { table: MirrorTable }, Row>(
  build: (table: MirrorTable, parameters: Given) => Compilable<Row>,
): (parameters: Given) => Compilable<Row> {
  const entries = MIRROR_TABLES.map((table) => [table, prepared((parameters: Given) => build(table, parameters))]);
  const statements: Record<MirrorTable, (parameters: Given) => Compilable<Row>> = Object.fromEntries(entries);
  return (parameters) => statements[parameters.table](parameters);
}
