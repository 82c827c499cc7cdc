import { MIRROR_TABLES, type MirrorRow, type MirrorTable } from "@threadline/domain";
import type { MirrorSession } from "./mirror-store.ts";

/** The rows of one table that a fold has met. */
export class FoldRows<Table extends MirrorTable> {
  readonly met = new Map<string, MirrorRow<Table>>();
  readonly changed = new Set<MirrorRow<Table>>();
  readonly #session: MirrorSession;
  readonly #table: Table;
  readonly #unloaded: string[] = [];

  constructor(session: MirrorSession, table: Table) {
    this.#session = session;
    this.#table = table;
  }

  /** A row that is met for the first time is empty until the next `load` fills it in. */
  get(id: string): MirrorRow<Table> {
    let row = this.met.get(id);
    if (!row) {
      row = { id, fields: {}, stamp: undefined, older: undefined };
      this.met.set(id, row);
      this.#unloaded.push(id);
    }
    return row;
  }

  async load(): Promise<void> {
    if (this.#unloaded.length === 0) return;
    for (const { id, fields, stamp, older } of await this.#session.load(this.#table, this.#unloaded.splice(0))) {
      const row = this.get(id);
      row.fields = fields;
      row.stamp = stamp;
      row.older = older;
    }
  }

  /** Returns how many rows it wrote. */
  async save(): Promise<number> {
    if (this.changed.size > 0) await this.#session.save(this.#table, [...this.changed]);
    return this.changed.size;
  }
}

export type FoldTables = { [Table in MirrorTable]: FoldRows<Table> };

export function foldTables(session: MirrorSession): FoldTables {
  return Object.fromEntries(MIRROR_TABLES.map((table) => [table, new FoldRows(session, table)])) as FoldTables;
}
