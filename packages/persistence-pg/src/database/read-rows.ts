import type pg from "pg";

/** A row as the application spells it: SQL's null is our absence. */
export type Row<Columns> = {
  [Name in keyof Columns as null extends Columns[Name] ? never : Name]: Columns[Name];
} & {
  [Name in keyof Columns as null extends Columns[Name] ? Name : never]?: NonNullable<Columns[Name]>;
};

const camelNames = new Map<string, string>();

export function camelCase(column: string): string {
  let name = camelNames.get(column);
  if (!name) {
    name = column.replace(/_(.)/g, (_match, letter: string) => letter.toUpperCase());
    camelNames.set(column, name);
  }
  return name;
}

export function readRows({ fields, rows }: pg.QueryArrayResult): object[] {
  const names = fields.map((field) => camelCase(field.name));
  // V8 puts pg's result in its old space, where it would keep the rows alive until a full collection.
  return rows.splice(0).map((values) => {
    const row: Record<string, unknown> = {};
    for (let index = 0; index < names.length; index++) {
      if (values[index] !== null) row[names[index] as string] = values[index];
    }
    return row;
  });
}
