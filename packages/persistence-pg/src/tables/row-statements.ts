import type { AnyTable, Commit, RowAction } from "@threadline/application";
import { columnsNamed, layoutOf, recordset } from "./layout.ts";

/** One action on one table. */
export interface RowPart {
  id: string;
  table: AnyTable;
  action: RowAction;
}

/** A commit's rows as JSON, without the brackets of their array, so that several commits' rows can be joined. */
export type EncodedRows = Map<RowPart, string>;

const CHANGES: AnyTable = { name: "changes", key: ["seq"], ofResource: null, ofSubject: null, expires: null };

const parts = new Map<string, RowPart>();

export function encodeRows({
  workspace,
  rowSteps,
  changes,
}: Pick<Commit, "workspace" | "rowSteps" | "changes">): EncodedRows {
  const encoded: EncodedRows = new Map();
  // Copying a row to add a field would cost more than writing it.
  const end = `,"workspace":${JSON.stringify(workspace)}}`;
  for (const { table, action, rows } of [...rowSteps, { table: CHANGES, action: "insert" as const, rows: changes }]) {
    if (rows.length === 0) continue;
    const { encode } = layoutOf(table);
    const records = rows.map(
      (row) => JSON.stringify(encode && action !== "delete" ? encode(row as never) : row).slice(0, -1) + end,
    );
    encoded.set(partFor(table, action), records.join());
  }
  return encoded;
}

function partFor(table: AnyTable, action: RowAction): RowPart {
  // In this order a row comes after its parent.
  const id = `${table.parent && table.parent.table !== table.name ? 2 : 1} ${table.name} ${action}`;
  let part = parts.get(id);
  if (!part) {
    part = { id, table, action };
    parts.set(id, part);
  }
  return part;
}

/** How a statement knows which workspaces it may write to. */
export interface Owner {
  /** Joins the rows `given`. */
  join: string;
  /** In a collation that no index has, so that rows are fetched by their addresses alone. */
  where: string;
  workspace: string;
}

/** Applies a part to the JSON rows in a parameter. The builder cannot say this for a table that is known only by name. */
export function rowStatement({ table, action }: RowPart, parameter: number, owner: Owner): string {
  const layout = layoutOf(table);
  const key = columnsNamed(layout, table.key);
  if (action === "delete") {
    // By address, because the planner could make a join on the key read the whole workspace.
    return `
      delete from ${layout.sqlName} where ${owner.where} and ctid = any (array(
        select found.ctid
        from ${recordset(parameter, "given", key)},
        lateral (
          select ctid from ${layout.sqlName}
          where workspace = ${owner.workspace} ${key.map(({ name, field }) => `and ${name} = given."${field}"`).join(" ")}
          offset 0
        ) found
      ))`;
  }

  const insert = `
    insert into ${layout.sqlName} as known (workspace, ${layout.columns.map(({ name }) => name).join(", ")})
    select owner.workspace, ${layout.columns.map(({ field }) => `given."${field}"`).join(", ")}
    from ${recordset(parameter, "given", layout.columns)} ${owner.join}`;
  if (action === "insert") return insert;
  const assignments =
    action === "add"
      ? columnsNamed(layout, table.counts ?? []).map(({ name }) => `${name} = known.${name} + excluded.${name}`)
      : layout.columns.filter((column) => !key.includes(column)).map(({ name }) => `${name} = excluded.${name}`);
  const resolution = assignments.length > 0 ? `update set ${assignments.join(", ")}` : "nothing";
  return `${insert} on conflict (workspace, ${key.map(({ name }) => name).join(", ")}) do ${resolution}`;
}
