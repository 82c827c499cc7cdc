import type { AnyTable, Freeze, Loaded, RowRequest } from "@threadline/application";
import { isUuid } from "@threadline/domain";
import { CompiledQuery } from "kysely";
import { isoTimeFromJson } from "../database/column-types.ts";
import type { Session } from "../database/database.ts";
import { soleWorkspace } from "../database/shared.ts";
import { type Column, columnsNamed, type Layout, layoutOf, recordset } from "./layout.ts";
import { statementShapes } from "./statement-shapes.ts";

export interface Load {
  workspace: string;
  requests: RowRequest[];
}

/** One way to look up one table. */
interface Part {
  id: string;
  layout: Layout;
  columns: Column[];
  limit?: number;
}

interface CounterRow {
  workspace: string;
  version: number;
  seq: number;
  tag: number;
  isDeleted: boolean;
  freeze: Freeze | null;
}

/** `_place` says which request found it. No field has such a name. */
type FoundRow = Record<string, unknown> & { _place: number };

const parts = new Map<string, Part>();
const shapeForOne = statementShapes<Part>((used) => statement(used, "$1"));
const shapeForMany = statementShapes<Part>((used) => statement(used, "wanted.workspace"));

/** Reads the counters and rows of many workspaces in one statement, and so at one moment. */
export async function load(db: Session, loads: Load[]): Promise<Loaded[]> {
  const wanted = new Map<Part, object[]>();
  const places: { rows: object[]; workspace: string }[] = [];
  const rowsOfLoads = loads.map(({ workspace, requests }) =>
    requests.map(({ table, key, fields = table.key, limit }) => {
      const part = partFor(table, fields, limit);
      const rows: object[] = [];
      const values = valuesOf(part, key, workspace, places.length);
      places.push({ rows, workspace });
      if (!values) return rows;
      if (!wanted.has(part)) wanted.set(part, []);
      wanted.get(part)?.push(values);
      return rows;
    }),
  );

  const sole = soleWorkspace(loads);
  const shape = (sole === undefined ? shapeForMany : shapeForOne)([...wanted.keys()]);
  const workspaces = sole ?? JSON.stringify([...new Set(loads.map(({ workspace }) => workspace))]);
  const parameters = [workspaces, ...shape.parts.map((part) => JSON.stringify(wanted.get(part) ?? []))];
  const [answer] = await db.rows({ compile: () => CompiledQuery.raw(shape.text, parameters) });
  const { now, counters = [], ...found } = answer as { now: string; counters?: CounterRow[] };

  for (const [index, { layout }] of shape.parts.entries()) {
    for (const row of (Reflect.get(found, `found${index}`) ?? []) as FoundRow[]) {
      const { rows, workspace } = places[row._place] as (typeof places)[number];
      rows.push(rowFromJson(layout, row, workspace));
    }
  }
  const counterOf = new Map(counters.map((counter) => [counter.workspace, counter]));
  return loads.map(({ workspace }, index) => {
    const row = counterOf.get(workspace);
    const counter = row && {
      version: row.version,
      head: { seq: row.seq, tag: row.tag },
      isDeleted: row.isDeleted,
      freeze: row.freeze ?? undefined,
    };
    return { counter, now, rows: rowsOfLoads[index] as object[][] };
  });
}

function partFor(table: AnyTable, fields: readonly string[], limit: number | undefined): Part {
  const id = fields === table.key ? table.name : `${table.name}:${fields}:${limit}`;
  let part = parts.get(id);
  if (!part) {
    part = { id, layout: layoutOf(table), columns: columnsNamed(layoutOf(table), fields), limit };
    parts.set(id, part);
  }
  return part;
}

/** Gives nothing for a key that names no row because it is not a UUID, which PostgreSQL would refuse. */
function valuesOf({ columns }: Part, key: object, workspace: string, place: number): object | undefined {
  const values: Record<string, unknown> = { workspace, _place: place };
  for (const { field, type } of columns) {
    values[field] = Reflect.get(key, field);
    if (type === "uuid" && !isUuid(values[field] as string)) return undefined;
  }
  return values;
}

function rowFromJson({ readColumns, decode }: Layout, json: FoundRow, workspace: string): object {
  const row: Record<string, unknown> = {};
  for (const { field, type } of readColumns) {
    const value = json[field];
    if (value !== null) row[field] = type === "timestamptz" ? isoTimeFromJson(value as string) : value;
  }
  return decode ? decode(row as never, workspace) : row;
}

// Each lookup is a lateral subquery with "offset 0", so that no statistics can turn it into a scan of a workspace.
function statement(used: Part[], workspace: string): string {
  const counters = `
    select workspace, version, head as seq, head_tag as tag, deleted_at is not null as "isDeleted", "freeze"
    from threadline.workspaces where workspace = ${workspace}`;
  const ofEach = `
    select counter.* from json_array_elements_text($1) as wanted (workspace), lateral (${counters} offset 0) counter`;
  const lookups = used.map(({ layout, columns, limit }, index) => {
    const selected = layout.readColumns.map(({ name, field }) => `${name} as "${field}"`);
    const matching = columns.map(({ name, field }) => `and ${name} = wanted."${field}"`);
    return `(
      select json_agg(found)
      from ${recordset(index + 2, "wanted", [{ field: "_place", type: "integer" }, ...columns])},
      lateral (
        select wanted._place, ${selected.join(", ")} from ${layout.sqlName}
        where workspace = ${workspace} ${matching.join(" ")}
        limit ${limit ?? "all"} offset 0
      ) found
    ) as found${index}`;
  });
  const always = [
    "date_trunc('milliseconds', statement_timestamp()) as now",
    `(select json_agg(counter) from (${workspace === "$1" ? counters : ofEach}) counter) as counters`,
  ];
  return `select ${[...always, ...lookups].join(", ")}`;
}
