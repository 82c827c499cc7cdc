import { type AnyTable, type Commit, keyText, matches, withCounts } from "@threadline/application";
import type { Tables } from "../workspaces.ts";

/** Gives the tables as a commit leaves them. Like a database, it refuses a key that is taken and a missing parent. */
export function applyCommit(before: Tables, { bulkSteps, rowSteps }: Pick<Commit, "bulkSteps" | "rowSteps">): Tables {
  const tables = new Map(before);

  function changing(table: AnyTable): Map<string, object> {
    if (!tables.has(table) || tables.get(table) === before.get(table)) tables.set(table, new Map(before.get(table)));
    return tables.get(table) as Map<string, object>;
  }

  function deleteWhere(table: AnyTable, where: object): void {
    const rows = changing(table);
    const doomed = [...rows].filter(([, row]) => matches(row, where)).map(([key]) => key);
    if (doomed.length === 0) return;
    for (const key of doomed) rows.delete(key);
    for (const child of tables.keys()) {
      if (child.parent?.table === table.name) deleteWhere(child, { [child.parent.field]: doomed });
    }
  }

  for (const { table, where, set } of bulkSteps) {
    if (!set) deleteWhere(table, where);
    else
      for (const [key, row] of changing(table)) if (matches(row, where)) changing(table).set(key, { ...row, ...set });
  }
  for (const { table, action, rows } of rowSteps) {
    const stored = changing(table);
    for (const row of structuredClone(rows)) {
      const key = keyText(table, row);
      const known = stored.get(key);
      if (known && action === "insert") throw new Error(`A row of ${table.name} has that key already.`);
      if (action === "delete") stored.delete(key);
      else stored.set(key, known && action === "add" ? withCounts(table, known, row) : row);
    }
  }
  for (const { table, action, rows } of rowSteps) if (action !== "delete") assertParents(tables, table, rows);
  return tables;
}

function assertParents(tables: Tables, { name, parent }: AnyTable, rows: object[]): void {
  if (!parent) return;
  const [, parents] = [...tables].find(([table]) => table.name === parent.table) ?? [];
  for (const row of rows) {
    const id = Reflect.get(row, parent.field);
    if (id !== undefined && !parents?.has(id)) throw new Error(`A row of ${name} has no parent.`);
  }
}
