import type { TableOf } from "../storage/reader.ts";
import { keyText } from "../storage/table.ts";
import type { Write } from "../writer/write.ts";
import type { ImportOutcome } from "./import-run.ts";

/** Inserts the rows whose keys are free, each as `prepare` gives it. An undefined row is skipped. */
export async function insertMissing<Row extends object>(
  tx: Write,
  table: TableOf<Row>,
  rows: (NoInfer<Row> | undefined)[],
  prepare: (row: Row) => Row = (row) => row,
): Promise<ImportOutcome[]> {
  const stored = await tx.getAll(rows.flatMap((row) => (row ? table.byKey(row as never) : [])));
  const taken = new Set(stored.map((row) => keyText(table, row)));
  return rows.map((row) => {
    if (!row || taken.has(keyText(table, row))) return "skipped";
    taken.add(keyText(table, row));
    tx.insert(table, prepare(row));
    return "added";
  });
}
