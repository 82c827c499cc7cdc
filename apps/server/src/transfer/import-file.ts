import {
  type Context,
  EXPORT_VERSION,
  type ExportHeader,
  type Importer,
  type ImportReport,
  type Line,
  type Place,
  startImport,
} from "@threadline/application";
import type { ImportQuery } from "@threadline/contracts";
import { badRequest, type Caller } from "@threadline/domain";
import { batchesOf, readSpooled } from "./batches.ts";
import type { Cell, Entry } from "./formats/entry.ts";
import { readFile, type Upload } from "./formats/read-file.ts";
import { isRecord, type ParsedRecord, parseRecord, type Refused } from "./parse-record.ts";
import { type Columns, columnsFor } from "./rows/columns.ts";
import { TableImport } from "./rows/table-import.ts";
import { Spool } from "./spool.ts";

type Parsed = Place & { bytes: number } & ({ record: ParsedRecord } | { cells: Cell[] } | Refused);

/** Streams a file into the caller's workspace. Lines that come before what they refer to wait on disk for a second pass. */
export async function importFile(
  context: Context,
  caller: Caller,
  upload: Upload,
  options: ImportQuery,
): Promise<ImportReport> {
  const columns = columnsFor(options);
  const early = await Spool.open();
  const ending = new ExportEnding();
  let importer: Importer | undefined;
  let table: TableImport | undefined;
  // An export's rules come before its comments, so a line of no known type there may have been one.
  let isAmongRules = false;
  // The next batch is parsed while this one is written.
  let writing = Promise.resolve();

  try {
    for await (const batch of batchesOf(parseEntries(readFile(upload, options), columns))) {
      const lines = batch.filter((each) => "record" in each);
      importer ??= await startImport(context, caller, options, headerIn(lines[0]?.record));
      for (const each of batch) {
        if ("refusal" in each) {
          importer.tally.refuse(each, each.refusal, each.type ? importer.isRule(each.type) : isAmongRules);
        } else if ("record" in each) {
          if (each.record.type === "header") isAmongRules = each.record.version !== 1;
          if (each.record.type === "comment") isAmongRules = false;
        }
        ending.note(each);
      }
      const rows = batch.filter((each) => "cells" in each);
      if (rows.length > 0) {
        const { resourceTypes } = context;
        const { startedAt } = importer;
        table ??= await TableImport.open({
          ...options,
          columns,
          workspace: caller.workspace,
          resourceTypes,
          startedAt,
        });
        await table.take(rows);
      }
      // A table's rows are stored last, so a record that may be about one of them waits too.
      const isLate = ({ record }: Line): boolean => !!table && ("commentId" in record || "threadId" in record);
      const late = lines.filter(isLate);
      await writing;
      writing = importer
        .add(lines.filter((line) => !isLate(line)))
        .then((waiting) => early.write([...waiting, ...late]));
      // A failure is met by whatever waits for it next.
      writing.catch(() => {});
    }
    await writing;
    if (!importer) throw badRequest("The file has no rows.");
    if (ending.isMissing) {
      const message = "The export does not end as it should: it was cut short, or lines are missing.";
      importer.tally.refuse(ending.last, message);
    }

    await table?.store(importer);
    for await (const batch of batchesOf(readSpooled<Line>(early))) await importer.add(batch, true);
    return await importer.finish();
  } finally {
    await writing.catch(() => {});
    await Promise.all([early.close(), table?.close(), importer?.close()]);
  }
}

function headerIn(record: ParsedRecord | undefined): ExportHeader | undefined {
  if (record?.type !== "header") return undefined;
  const header = record as unknown as ExportHeader;
  if (header.version <= EXPORT_VERSION) return header;
  throw badRequest(`The file is of version ${header.version}. Upgrade Threadline to read it.`);
}

/** An export ends with the number of its lines, from the header on. */
class ExportEnding {
  isMissing = false;
  last: Place = { line: 0 };
  #lines = 0;

  note(parsed: Parsed): void {
    // Revisions that were split off a line have that line's number.
    if (parsed.line === this.last.line && parsed.row === this.last.row) return;
    const record = "record" in parsed ? parsed.record : undefined;
    if (record?.type === "header") [this.isMissing, this.#lines] = [true, 0];
    if (record?.type === "end") this.isMissing = record.records !== this.#lines;
    this.#lines += 1;
    this.last = parsed;
  }
}

/** Tells the records of an export from the rows of a table. */
async function* parseEntries(file: AsyncIterable<Entry[]>, columns: Columns): AsyncGenerator<Parsed[]> {
  const hasOwnTypeColumn = columns.isNamed("type");
  let isInExport = false;
  for await (const entries of file) {
    yield entries.map((entry): Parsed => {
      if (!("json" in entry)) return entry;
      const { line, row, bytes, json } = entry;
      if (json.type === "header" && "exportedAt" in json) isInExport = true;
      const isRow = !isInExport && (hasOwnTypeColumn || !isRecord(json));
      if (json.type === "end") isInExport = false;
      return { line, row, bytes, ...(isRow ? { cells: Object.entries(json) } : parseRecord(json)) };
    });
  }
}
