import { type AnyTable, keyText, withCounts } from "../storage/table.ts";
import type { RowAction, RowStep } from "../storage/table-store.ts";
import { matches } from "../storage/where.ts";

interface Pending {
  action: RowAction;
  row: object;
  /** Whether a write before the current one has a part in it. */
  isSettled: boolean;
}

/** The rows that a batch of writes has changed and not yet committed. Each key has one action, however often it is written. */
export class PendingRows {
  size = 0;
  readonly #tables = new Map<AnyTable, Map<string, Pending>>();
  /** What the current write has replaced, so that a refusal can undo it. */
  #replaced: [rows: Map<string, Pending>, key: string, earlier: Pending | undefined][] = [];

  write(table: AnyTable, action: RowAction, row: object): void {
    let rows = this.#tables.get(table);
    if (!rows) {
      rows = new Map();
      this.#tables.set(table, rows);
    }
    const key = keyText(table, row);
    const earlier = rows.get(key);
    this.#replaced.push([rows, key, earlier]);
    rows.set(key, earlier ? combined(table, earlier, action, row) : { action, row, isSettled: false });
    if (!earlier) this.size += 1;
  }

  /** The row as it will be once these are committed. */
  over(table: AnyTable, key: string, stored: object | undefined): object | undefined {
    const pending = this.#tables.get(table)?.get(key);
    if (!pending) return stored;
    if (pending.action === "delete") return undefined;
    return pending.action === "add" && stored ? withCounts(table, stored, pending.row) : pending.row;
  }

  /** Whether an earlier write may have changed what a query would find. Only a key tells for sure that it has not. */
  mayAffect(table: AnyTable, where: object): boolean {
    const onKey = Object.fromEntries(Object.entries(where).filter(([field]) => table.key.includes(field)));
    for (const { row, isSettled } of this.#tables.get(table)?.values() ?? []) {
      if (isSettled && matches(row, onKey)) return true;
    }
    return false;
  }

  rowsOfCurrentWrite(): object[] {
    return this.#replaced.map(([rows, key]) => (rows.get(key) as Pending).row);
  }

  keepCurrentWrite(): void {
    for (const [rows, key] of this.#replaced) (rows.get(key) as Pending).isSettled = true;
    this.#replaced = [];
  }

  undoCurrentWrite(): void {
    for (const [rows, key, earlier] of this.#replaced.reverse()) {
      if (earlier) rows.set(key, earlier);
      else if (rows.delete(key)) this.size -= 1;
    }
    this.#replaced = [];
  }

  steps(): RowStep[] {
    const steps: RowStep[] = [];
    for (const [table, pending] of this.#tables) {
      const byAction: Partial<Record<RowAction, RowStep>> = {};
      for (const { action, row } of pending.values()) {
        byAction[action] ??= { table, action, rows: [] };
        byAction[action].rows.push(row);
      }
      steps.push(...Object.values(byAction));
    }
    return steps;
  }
}

function combined(table: AnyTable, earlier: Pending, action: RowAction, row: object): Pending {
  const { isSettled } = earlier;
  if (action === "delete") return { action, row, isSettled };
  if (earlier.action === "delete") return { action: "put", row, isSettled };
  if (action === "insert") throw new Error(`A row of ${table.name} is inserted twice.`);
  if (action === "add") return { action: earlier.action, row: withCounts(table, earlier.row, row), isSettled };
  return { action: earlier.action === "insert" ? "insert" : "put", row, isSettled };
}
