import { expect, it } from "vitest";
import { camelCase } from "../../packages/persistence-pg/src/database/read-rows.ts";
import { anyPool } from "../support/databases.ts";

const COLUMNS = `
  select table_name, column_name, udt_name, is_nullable = 'YES' as is_nullable, column_default is not null as has_default
  from information_schema.columns
  where table_schema = 'threadline' and table_name not like 'migrations%'
  order by table_name collate "C", ordinal_position`;

const PRIMARY_KEYS = `
  select table_name, array_agg(column_name::text order by ordinal_position) as columns
  from information_schema.key_column_usage join information_schema.table_constraints using (constraint_name, table_schema, table_name)
  where table_schema = 'threadline' and table_name not like 'migrations%' and constraint_type = 'PRIMARY KEY'
  group by table_name
  order by table_name collate "C"`;

// `npm run generate` rewrites the file.
it("has the table types that the migrations give, as committed", async () => {
  const pool = await anyPool();
  const keys = (await pool.query(PRIMARY_KEYS)).rows.map(
    ({ table_name, columns }) =>
      `  ${camelCase(table_name)}: [${columns.map((name) => `"${camelCase(name)}"`).join(", ")}],\n`,
  );
  const tables = new Map<string, string>();
  for (const column of (await pool.query(COLUMNS)).rows) {
    const type = column.udt_name.replace(/^_(.*)/, "$1[]");
    const note = column.is_nullable ? " or null" : column.has_default ? " with default" : "";
    const table = camelCase(column.table_name);
    tables.set(table, `${tables.get(table) ?? ""}    ${camelCase(column.column_name)}: "${type}${note}",\n`);
  }
  await expect(`// Generated from a migrated database by \`npm run generate\`.
export const SCHEMA = {
${[...tables].map(([table, columns]) => `  ${table}: {\n${columns}  },\n`).join("")}} as const;

export const PRIMARY_KEYS = {
${keys.join("")}} as const;
`).toMatchFileSnapshot("../../packages/persistence-pg/src/schema.ts");
});
