import { setTimeout } from "node:timers/promises";
import { type Importer, type Line, type Place, shortBatches } from "@threadline/application";
import { badRequest } from "@threadline/domain";
import { batchesOf } from "../batches.ts";
import type { Cell } from "../formats/entry.ts";
import { Spool } from "../spool.ts";
import { FIELDS } from "./columns.ts";
import { FileAuthors } from "./file-authors.ts";
import { markPlaceholders, placeRows } from "./place-rows.ts";
import { quoted, unknownColumn } from "./problems.ts";
import { type Row, type RowRecord, type RowSettings, rowReader } from "./read-row.ts";
import { RowSpool } from "./row-spool.ts";
import { ThreadIndex } from "./thread-index.ts";

const TURN_MS = 3;
const LONG_TURN_MS = 25;
const MAX_UNKNOWN_COLUMNS = 2_000;

/**
 * Imports the rows of a team's old table. They wait on disk until all are read, because what becomes of one can depend
 * on any other: its parent, its replies, or one with a value in a column that is empty here.
 */
export class TableImport {
  readonly #spool: RowSpool;
  readonly #settings: RowSettings;
  readonly #readRow: (place: Place, cells: Cell[]) => Row;
  readonly #unknownWithValues = new Set<string>();
  #rows = 0;
  #hasHollowRoots = false;
  #hasMentions = false;

  private constructor(spool: RowSpool, settings: RowSettings, readRow: (place: Place, cells: Cell[]) => Row) {
    this.#spool = spool;
    this.#settings = settings;
    this.#readRow = readRow;
  }

  static async open(settings: RowSettings): Promise<TableImport> {
    const readRow = await rowReader(settings);
    return new TableImport(new RowSpool(await Spool.open()), settings, readRow);
  }

  async take(entries: (Place & { cells: Cell[] })[]): Promise<void> {
    if (this.#rows === 0 && this.#settings.format === "csv" && entries[0]) this.#assertHeader(entries[0].cells);
    let turnStart = performance.now();
    for (const entry of entries) {
      const row = this.#readRow(entry, entry.cells);
      this.#spool.add(row);
      for (const { name, hasValue } of row.unknown)
        if (hasValue && this.#unknownWithValues.size < MAX_UNKNOWN_COLUMNS) this.#unknownWithValues.add(name);
      this.#hasHollowRoots ||= !row.record.parentId && (row.isDeleted || row.lacks.length > 0);
      this.#hasMentions ||= needsMentions(row);
      const turn = performance.now() - turnStart;
      if (turn < TURN_MS) continue;
      await this.#spool.flush();
      // A request takes many turns, and without a pause it would wait for a costly row at each of them.
      if (turn > LONG_TURN_MS) await setTimeout(turn);
      turnStart = performance.now();
    }
    await this.#spool.flush();
    this.#rows += entries.length;
  }

  async store(importer: Importer): Promise<void> {
    if (this.#rows === 0) return;
    const index = await ThreadIndex.open(this.#rows);
    let authors: FileAuthors | undefined;
    try {
      const known = await FileAuthors.open(this.#rows);
      authors = known;
      for await (const rows of this.#read()) {
        for (const row of rows) index.add(row);
        for (const author of this.#hasMentions ? new Set(rows.map(({ record }) => record.author)) : [])
          if (author) known.add(author);
      }
      if (this.#hasHollowRoots) for await (const rows of this.#read()) await markPlaceholders(rows, index, importer);

      for (const isReply of [false, true]) {
        // The next batch is prepared while this one is written.
        let writing: Promise<unknown> = Promise.resolve();
        try {
          for await (const batch of batchesOf(this.#placed(isReply, index, importer))) {
            for (const some of shortBatches(batch.filter(needsMentions))) {
              const drafts = some.map(({ record }) => record as RowRecord);
              await importer.lookups.findMentions(drafts, (name) => known.like(name));
            }
            await writing;
            writing = importer.add(batch as (Row & Line)[], true);
            writing.catch(() => {});
          }
        } finally {
          await writing;
        }
      }
    } finally {
      await Promise.all([index.close(), authors?.close()]);
    }
  }

  close(): Promise<void> {
    return this.#spool.close();
  }

  async *#placed(
    isReply: boolean,
    index: ThreadIndex,
    importer: Importer,
  ): AsyncGenerator<(Row & { bytes: number })[]> {
    for await (const rows of this.#read()) {
      const some = rows.filter(({ record }) => Boolean(record.parentId) === isReply);
      const placed = await placeRows(some, index, importer);
      yield placed.map((row) => Object.assign(row, { bytes: JSON.stringify(row.record).length }));
    }
  }

  /** An empty cell can say as much as a full one, such as `published_at`, so a refused column takes all its rows. */
  async *#read(): AsyncGenerator<Row[]> {
    for await (const rows of this.#spool.read()) {
      for (const { unknown, causes } of rows) {
        for (const { name, hasValue } of unknown)
          if (!hasValue && this.#unknownWithValues.has(name)) causes.push(unknownColumn(name));
      }
      yield rows;
    }
  }

  #assertHeader(cells: Cell[]): void {
    if (cells.some(([column]) => this.#settings.columns.fieldOf(column))) return;
    const names = quoted(cells.map(([column]) => column).join(", "));
    throw badRequest(
      `The first line must name the columns, and is ${names}. Remove what is above the header, or use --map (?map=). The fields are: ${FIELDS.join(", ")}.`,
    );
  }
}

function needsMentions({ hasMentionList, record }: Row): boolean {
  return !hasMentionList && /[@＠]/.test(record.body ?? "");
}
