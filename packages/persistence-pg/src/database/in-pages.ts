import { sql } from "kysely";
import type { Session } from "./database.ts";
import { compiled, type Query } from "./query.ts";
import type { Row } from "./read-rows.ts";

const ROWS_PER_FETCH = 1_000;
const ONCE = { replan: true };

let lastCursor = 0;

/** Needs a transaction. A cursor keeps memory flat, and the next page is fetched meanwhile. */
export async function* inPages<Columns>(tx: Session, query: Query<Columns>): AsyncGenerator<Row<Columns>[]> {
  const cursor = `pages_${++lastCursor}`;
  const select = compiled(query);
  const fetch = (): Promise<Row<Columns>[]> =>
    tx.rows(sql<Columns>`fetch ${sql.lit(ROWS_PER_FETCH)} from ${sql.raw(cursor)}`, ONCE);
  await tx.rows({ compile: () => ({ ...select, sql: `declare ${cursor} no scroll cursor for ${select.sql}` }) }, ONCE);
  for (let rows = await fetch(); rows.length > 0; ) {
    const next = rows.length === ROWS_PER_FETCH ? fetch() : Promise.resolve([]);
    // If the reader gives up, nobody waits for this one.
    next.catch(() => {});
    yield rows;
    rows = await next;
  }
  await tx.rows(sql`close ${sql.raw(cursor)}`, ONCE);
}

/** For selects of any size within a transaction. Parsing a large answer in one piece would stall other requests. */
export function readingInPages(tx: Session): Session {
  return {
    async rows<Columns>(query: Query<Columns>) {
      const rows: Row<Columns>[] = [];
      for await (const page of inPages(tx, query)) rows.push(...page);
      return rows;
    },
  };
}
