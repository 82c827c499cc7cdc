import { type AnyTable, FEATURES, type Stores } from "@threadline/application";

/** Every table that the writer reads and writes. */
export const PLAIN_TABLES = FEATURES.flatMap(({ tables }) => [...tables]).filter(
  (table) => "key" in table,
) as AnyTable[];

export function tableNamed(name: string) {
  return PLAIN_TABLES.find((table) => table.name === name) as AnyTable;
}

/** The names of those tables, of presence and of the log, in which a workspace has the text. It works on any adapter. */
export async function tablesNaming({ tables, changes, presence }: Stores, workspace: string, text: string) {
  const contents: [string, object[]][] = [["changes", await changes.read(workspace, 0, 100_000)]];
  for (const table of PLAIN_TABLES) contents.push([table.name, await tables.find(workspace, table, {})]);
  for (const key of Object.keys(await presence.digests(workspace))) {
    contents.push(["presence", (await presence.list(workspace, key)).entries]);
  }
  return contents.filter(([, rows]) => JSON.stringify(rows).includes(text)).map(([name]) => name);
}
