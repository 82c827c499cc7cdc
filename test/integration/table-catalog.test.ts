import { beforeAll, expect, it } from "vitest";
import { camelCase } from "../../packages/persistence-pg/src/database/read-rows.ts";
import { anyPool } from "../support/databases.ts";
import { PLAIN_TABLES } from "../support/tables.ts";

const CONSTRAINTS = `
  select own.relname as table, contype as type, parent.relname as parent, confdeltype = 'c' as cascades,
    array(select attname::text from pg_attribute where attrelid = conrelid and attnum = any (conkey)) as columns
  from pg_constraint
  join pg_class own on own.oid = conrelid
  left join pg_class parent on parent.oid = confrelid
  where connamespace = 'threadline'::regnamespace`;

let constraints: { table: string; type: string; parent: string; cascades: boolean; columns: string[] }[];

beforeAll(async () => {
  constraints = (await (await anyPool()).query(CONSTRAINTS)).rows;
});

function constraintsOf(name: string, wanted: string) {
  return constraints
    .filter(({ table, type }) => camelCase(table) === name && type === wanted)
    .map(({ parent, cascades, columns }) => ({ parent, cascades, fields: new Set(columns.map(camelCase)) }));
}

it.each(PLAIN_TABLES)("$name has the key and the parent that its feature declares", ({ name, key, parent }) => {
  expect(constraintsOf(name, "p").map(({ fields }) => fields)).toEqual([new Set(["workspace", ...key])]);
  expect(constraintsOf(name, "f").map((foreign) => ({ ...foreign, parent: camelCase(foreign.parent) }))).toEqual(
    parent ? [{ parent: parent.table, cascades: true, fields: new Set(["workspace", parent.field]) }] : [],
  );
});
