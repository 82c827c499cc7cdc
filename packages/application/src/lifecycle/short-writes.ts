import type { Context } from "../ports.ts";
import type { TableOf } from "../storage/reader.ts";
import { matches, type Where } from "../storage/where.ts";
import type { Write } from "../writer/write.ts";

const ROWS_PER_SEARCH = 20_000;
const ROWS_PER_WRITE = 250;

/**
 * Hands every matching row to `change`, which must leave it no longer matching. The search may read a whole table, so
 * it is made outside the writes, and each write loads its rows again.
 */
export async function inShortWrites<Row extends object>(
  context: Context,
  workspace: string,
  table: TableOf<Row>,
  where: NoInfer<Where<Row>>,
  change: (tx: Write, rows: Row[]) => void | Promise<void>,
): Promise<void> {
  let keys: object[];
  do {
    keys = await context.stores.tables.find(workspace, table, where, { fields: table.key, limit: ROWS_PER_SEARCH });
    for (let start = 0; start < keys.length; start += ROWS_PER_WRITE) {
      const rows = keys.slice(start, start + ROWS_PER_WRITE).map((key) => table.byKey(key as never));
      await context.write({ workspace }, { rows }, (found, tx) =>
        change(
          tx,
          found.rows.filter((row): row is Row => row !== undefined && matches(row, where)),
        ),
      );
    }
  } while (keys.length === ROWS_PER_SEARCH);
}
