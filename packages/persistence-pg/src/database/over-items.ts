import { type AliasedRawBuilder, type RawBuilder, sql } from "kysely";
import { anyOf } from "./clauses.ts";
import { prepared } from "./prepared.ts";
import type { Query } from "./query.ts";
import { type OfWorkspace, soleWorkspace } from "./shared.ts";

export interface Wanted<Field extends string> {
  /** The items as the table `wanted`, with each one's `workspace` and its `place` in the list. */
  rows: AliasedRawBuilder<Record<Field | "workspace", unknown> & { place: number }, "wanted">;
  /** That of the row `wanted`. If all are of one, it is named outright, so that Citus can find its shard. */
  workspace: RawBuilder<string>;
  /** Any of the items' workspaces. */
  anyWorkspace: RawBuilder<string>;
}

interface Parameters {
  json: string;
  sole?: string;
  workspaces: string[];
}

type Built<Row> = (parameters: Parameters) => Query<Row>;

/** Builds, once, a statement that workspaces share. `types` names the items' fields that it needs, with their SQL types. */
export function overItems<Field extends string, Row>(
  types: Record<Field, string>,
  build: (wanted: Wanted<Field>) => Query<Row>,
): (items: (OfWorkspace & Partial<Record<Field, unknown>>)[]) => Query<Row> {
  const fields = Object.keys(types) as Field[];
  const columns = [["workspace", "text"], ["place", "integer"], ...Object.entries<string>(types)].map(
    ([name, type], index) =>
      sql`(item ->> ${sql.lit(index)})::${sql.raw(type as string)} as ${sql.ref(name as string)}`,
  );
  const [ofMany, ofOne] = [false, true].map((isSole) =>
    prepared(({ json, sole, workspaces }: Parameters) =>
      build({
        rows: sql<never>`(select ${sql.join(columns)} from jsonb_array_elements(${json}) item offset 0)`.as("wanted"),
        workspace: isSole ? sql`${sole}` : sql`wanted.workspace`,
        anyWorkspace: anyOf(workspaces),
      }),
    ),
  ) as [Built<Row>, Built<Row>];

  return (items) => {
    const sole = soleWorkspace(items);
    const rows = items.map((item, place) => [item.workspace, place, ...fields.map((field) => item[field])]);
    const workspaces = items.map(({ workspace }) => workspace);
    return (sole === undefined ? ofMany : ofOne)({ json: JSON.stringify(rows), sole, workspaces });
  };
}
