import { MIRROR_TABLES, type MirrorTable } from "@threadline/domain";
import { query } from "../../database.ts";

export interface TableState {
  rows: number;
  /** Of the rows' contents, in any order. */
  digest: string;
  /** Changes when a row is written, even with what it held. */
  versions: string;
}

export type State = Record<MirrorTable, TableState>;

/** Covers every version of each table, so that rows left behind by a rebuild show. */
export async function stateOf(databaseUrl: string): Promise<State> {
  const tables = MIRROR_TABLES.map(async (table) => {
    const [state] = await query<TableState>(
      databaseUrl,
      `SELECT count(*)::integer AS rows, sum(xmin::text::bigint) AS versions,
         sum(hashtextextended(concat_ws(' ', id, parent, created_at, seq, row::jsonb), 0)) AS digest
       FROM threadline.github_${table}`,
    );
    return [table, state];
  });
  return Object.fromEntries(await Promise.all(tables));
}

export async function talliedEvents(databaseUrl: string): Promise<number> {
  const total = "SELECT sum((row -> 'fields' ->> 'count')::integer) FROM threadline.github_tallies";
  const [row] = await query<{ sum: string }>(databaseUrl, total);
  return Number(row?.sum);
}
