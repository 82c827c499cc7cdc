import type { Change, LogPosition, NewChange } from "@threadline/domain";
import { Reader, type TableOf } from "../storage/reader.ts";
import { type AnyTable, keyText, type Lookup, type Table } from "../storage/table.ts";
import type { BulkStep, Commit, Loaded, TableReader, WorkspaceCounter } from "../storage/table-store.ts";
import type { Where } from "../storage/where.ts";
import { PendingRows } from "./pending-rows.ts";

/** Ends a batch before a write that cannot be decided until the writes before it are committed. */
export class NeedsOwnBatch extends Error {}

/**
 * What a use case reads and writes through while it decides. Nothing is stored until it returns.
 *
 * `load` and `get` see what it has written itself. `find` and `countBy` see the tables as they were when it began.
 */
export class Write extends Reader {
  /** The database's time. */
  readonly now: string;
  readonly #version: number;
  readonly #tag: number;
  readonly #stored = new Map<AnyTable, Map<string, object | undefined>>();
  readonly #pending = new PendingRows();
  readonly #bulkSteps: BulkStep[] = [];
  readonly #changes: Change[] = [];
  #head: LogPosition;
  #settled: { head: LogPosition; changes: number; hasWrites: boolean };

  constructor(tables: TableReader, workspace: string, counter: WorkspaceCounter, now: string, tag: number) {
    super(tables, workspace);
    this.now = now;
    this.#version = counter.version;
    this.#tag = tag;
    this.#head = counter.head;
    this.#settled = { head: counter.head, changes: 0, hasWrites: false };
  }

  /** The place of the last change, counting those appended here. */
  get head(): number {
    return this.#head.seq;
  }

  /** Returns the change's place in the log. */
  append(change: NewChange): number {
    const previousTag = this.#head.tag;
    this.#head = { seq: this.#head.seq + 1, tag: this.#tag };
    this.#changes.push({ ...change, seq: this.#head.seq, tag: this.#tag, previousTag } as Change);
    return this.#head.seq;
  }

  /** Lets a log that has no changes yet start further on, as if all before had been pruned. */
  skipTo(head: LogPosition): void {
    this.#head = head;
  }

  /** For a row whose key must be free. */
  insert<Row extends object>(table: TableOf<Row>, row: NoInfer<Row>): void {
    this.#pending.write(table, "insert", row);
  }

  /** Stores the whole row, in place of any with its key. */
  put<Row extends object>(table: TableOf<Row>, row: NoInfer<Row>): void {
    this.#pending.write(table, "put", row);
  }

  /** Adds the row's counts to those of the row with its key, without loading that. If there is none, inserts it. */
  add<Row extends object>(table: TableOf<Row>, row: NoInfer<Row>): void {
    this.#pending.write(table, "add", row);
  }

  /** For a table that is no other's parent. */
  delete<Row, Key extends keyof Row & string>(table: Table<Row, Key>, key: NoInfer<Pick<Row, Key>>): void {
    this.#pending.write(table, "delete", key);
  }

  updateWhere<Row>(table: TableOf<Row>, where: NoInfer<Where<Row>>, set: NoInfer<Partial<Row>>): void {
    this.#addBulkStep({ table, where, set });
  }

  /** The rows' children go with them. */
  deleteWhere<Row>(table: TableOf<Row>, where: NoInfer<Where<Row>>): void {
    this.#addBulkStep({ table, where });
  }

  /** @internal The rest is for the writer, which runs several use cases in turn on one of these. */
  remember(lookups: Lookup<unknown>[], rows: Loaded["rows"] | (object | undefined)[][]): void {
    for (const [index, { table, key }] of lookups.entries()) {
      const stored = this.#stored.get(table) ?? new Map();
      this.#stored.set(table, stored.set(keyText(table, key), rows[index]?.[0]));
    }
  }

  keep(): void {
    this.#pending.keepCurrentWrite();
    this.#settled = { head: this.#head, changes: this.#changes.length, hasWrites: this.#rowCount() > 0 };
  }

  undo(): void {
    this.#pending.undoCurrentWrite();
    this.#head = this.#settled.head;
    this.#changes.length = this.#settled.changes;
    // A write with bulk steps is the last of its batch, so these are its own.
    this.#bulkSteps.length = 0;
  }

  /** Nothing can be decided after a bulk step, because its rows are not known. */
  hasRoomFor(maxRows: number): boolean {
    return this.#bulkSteps.length === 0 && this.#rowCount() < maxRows;
  }

  toCommit(): Commit | undefined {
    if (this.#rowCount() + this.#bulkSteps.length === 0) return undefined;
    return {
      workspace: this.workspace,
      version: this.#version,
      head: this.#head,
      bulkSteps: this.#bulkSteps,
      rowSteps: this.#pending.steps(),
      changes: this.#changes,
    };
  }

  protected override async lookUp(lookups: Lookup<unknown>[]): Promise<(object | undefined)[]> {
    const keys = lookups.map(({ table, key }) => keyText(table, key));
    const missing = lookups.filter(({ table }, index) => !this.#stored.get(table)?.has(keys[index] as string));
    if (missing.length > 0) {
      const rows = await super.lookUp(missing);
      this.remember(
        missing,
        rows.map((row) => [row]),
      );
    }
    return lookups.map(({ table }, index) => {
      const key = keys[index] as string;
      return this.#pending.over(table, key, this.#stored.get(table)?.get(key));
    });
  }

  protected override beforeQuery(table: AnyTable, where: object): void {
    if (this.#pending.mayAffect(table, where)) throw new NeedsOwnBatch();
  }

  #addBulkStep(step: BulkStep): void {
    if (this.#settled.hasWrites) throw new NeedsOwnBatch();
    this.#bulkSteps.push(step);
  }

  #rowCount(): number {
    return this.#pending.size + this.#changes.length;
  }
}
