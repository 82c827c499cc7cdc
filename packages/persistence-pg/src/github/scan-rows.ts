import type { MirrorQuery, Placed } from "@threadline/application";
import { GITHUB_RESOURCE_TYPE, type MirrorRow, type MirrorTable } from "@threadline/domain";
import { sql } from "kysely";
import { scanning, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import { liveVersion, TABLE_NAMES } from "./mirror-tables.ts";

/** Reads a page under each parent, in the order of the index, and merges those pages. */
export async function scanRows<Table extends MirrorTable>(
  db: Session,
  workspace: string,
  table: Table,
  scan: MirrorQuery<Table>,
): Promise<Placed<MirrorRow<Table>>[]> {
  const asResources = query
    .selectFrom(TABLE_NAMES[table as MirrorTable])
    .select(["id", "createdAt", "seq", "row", sql.lit(GITHUB_RESOURCE_TYPE).as("resourceType"), "id as resourceId"])
    .where("workspace", "=", workspace)
    .where("version", "=", liveVersion(workspace, table))
    .where("parent", "=", sql.ref<string>("wanted.parent"));

  const fields = JSON.stringify(scan.where ?? {});
  const conditions = [
    scan.id !== undefined && sql`id = ${scan.id}`,
    scan.scope !== undefined && withinScope(scan.scope),
    fields !== "{}" && sql`(row -> 'fields')::jsonb @> ${fields}`,
  ].filter((condition) => condition !== false);
  const page = query
    .selectFrom(asResources.as("named"))
    .select(["createdAt", "seq", "row"])
    .where(sql<boolean>`${sql.join([sql`true`, ...conditions], sql` and `)}`)
    .modifyEnd(scanning(scan));

  const order = scan.direction === "forward" ? "asc" : "desc";
  const rows = await db.rows(
    query
      .selectFrom(sql`unnest(${scan.parents}::text[])`.as<"wanted">(sql`wanted (parent)`))
      .crossJoinLateral(page.as("found"))
      .select(["found.createdAt as at", "found.seq", "found.row as item"])
      .orderBy("found.createdAt", order)
      .orderBy("found.seq", order)
      .limit(scan.limit),
  );
  return rows as Placed<MirrorRow<Table>>[];
}
