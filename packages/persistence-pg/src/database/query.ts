import {
  CamelCasePlugin,
  type ColumnType,
  type Compilable,
  type CompiledQuery,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
} from "kysely";
import type { SCHEMA } from "../schema.ts";
import type { JsonColumns } from "./json-columns.ts";

type Schema = typeof SCHEMA;

export type TableName = keyof Schema;

/** As column-types.ts parses them. */
interface Scalars {
  text: string;
  "text[]": string[];
  uuid: string;
  timestamptz: string;
  int4: number;
  int8: number;
  bool: boolean;
  bytea: Uint8Array;
}

type Read<Type, Json> = Type extends keyof Scalars ? Scalars[Type] : Json;

/** JSON is written as text, because pg would take an array for one of PostgreSQL's own. */
type Written<Type> = Read<Type, string>;

type Column<Spec, Json> = Spec extends `${infer Type} or null`
  ? ColumnType<Read<Type, Json> | null, Written<Type> | null | undefined, Written<Type> | null>
  : Spec extends `${infer Type} with default`
    ? ColumnType<Read<Type, Json>, Written<Type> | undefined, Written<Type>>
    : ColumnType<Read<Spec, Json>, Written<Spec>, Written<Spec>>;

type JsonOf<Path> = Path extends keyof JsonColumns ? JsonColumns[Path] : unknown;

export type Tables = {
  [Table in TableName]: {
    -readonly [Name in keyof Schema[Table] & string]: Column<Schema[Table][Name], JsonOf<`${Table}.${Name}`>>;
  };
};

/** Builds typed queries, which a Session runs. Kysely's own driver cannot name a statement, so it has none. */
export const query: Kysely<Tables> = new Kysely<Tables>({
  dialect: {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  },
  plugins: [new CamelCasePlugin()],
}).withSchema("threadline");

/** The same builder, for code that serves every table and so knows none of their types. */
export const anyTable = query as unknown as Kysely<Record<string, Record<string, unknown>>>;

export type Query<Columns> = Compilable<Columns> | RawBuilder<Columns>;

export function compiled<Columns>(built: Query<Columns>): CompiledQuery<Columns> {
  return "isRawBuilder" in built ? built.compile(query) : built.compile();
}
