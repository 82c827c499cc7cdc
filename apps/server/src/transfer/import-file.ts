import {
  type Context,
  EXPORT_VERSION,
  type Importer,
  type ImportReport,
  type Line,
  startImport,
} from "@threadline/application";
import { badRequest, type Caller, ThreadlineError } from "@threadline/domain";
import { parseRecord } from "./parse-record.ts";
import { readLines } from "./read-lines.ts";
import { Spool } from "./spool.ts";

const BATCH_LINES = 2_000;
const BATCH_BYTES = 2 * 1024 * 1024;

type Parsed = (Line | { line: number; refusal: string }) & { bytes: number };

/** Streams a file into the caller's workspace. Replies that come before their parents wait on disk for a second pass. */
export async function importFile(
  context: Context,
  caller: Caller,
  file: AsyncIterable<Buffer>,
  dryRun: boolean,
): Promise<ImportReport> {
  const early = await Spool.open();
  let importer: Importer | undefined;
  let [records, lastLine, expectsEnd] = [0, 0, false];

  try {
    for await (const batch of batchesOf(parseFile(file, caller.workspace))) {
      const lines = batch.filter((each) => "record" in each);
      const first = lines[0]?.record;
      if (!importer) {
        if (first?.type === "header" && first.version > EXPORT_VERSION)
          throw badRequest(`The file is of version ${first.version}. Upgrade Threadline to read it.`);
        expectsEnd = first?.type === "header";
        importer = await startImport(context, caller, dryRun, first?.type === "header" ? first : undefined);
      }
      for (const each of batch) if ("refusal" in each) importer.refuse(each.line, each.refusal);
      lastLine = batch.at(-1)?.line ?? lastLine;
      if (first?.type === "end") expectsEnd = first.records !== records;
      // An export counts its records from the header on.
      records =
        first?.type === "header" ? batch.length - batch.findIndex((each) => "record" in each) : records + batch.length;
      if (first?.type !== "header" && first?.type !== "end") await early.write(await importer.add(lines));
    }
    if (!importer) throw badRequest("The file has no lines.");
    if (expectsEnd)
      importer.refuse(lastLine, "The export does not end as it should: it was cut short, or lines are missing.");

    for await (const lines of readLines(early.read())) {
      await importer.add(
        lines.filter((line) => line.length > 0).map((line) => JSON.parse(line.toString())),
        true,
      );
    }
    return await importer.finish();
  } finally {
    await Promise.all([early.close(), importer?.close()]);
  }
}

async function* parseFile(file: AsyncIterable<Buffer>, workspace: string): AsyncGenerator<Parsed[]> {
  let line = 0;
  for await (const lines of readLines(file)) {
    yield lines.flatMap((text): Parsed[] => {
      line += 1;
      try {
        const record = parseRecord(text, workspace);
        return record ? [{ line, record, bytes: text.length }] : [];
      } catch (error) {
        if (!(error instanceof ThreadlineError)) throw error;
        return [{ line, refusal: error.message, bytes: 0 }];
      }
    });
  }
}

/** Each batch has records of one type, and any refused lines among them. */
async function* batchesOf(chunks: AsyncIterable<Parsed[]>): AsyncGenerator<Parsed[]> {
  let batch: Parsed[] = [];
  let bytes = 0;
  let type: string | undefined;
  for await (const chunk of chunks) {
    for (const each of chunk) {
      const next = "record" in each ? each.record.type : type;
      if (batch.length > 0 && (next !== (type ?? next) || batch.length >= BATCH_LINES || bytes >= BATCH_BYTES)) {
        yield batch;
        [batch, bytes] = [[], 0];
      }
      type = next;
      batch.push(each);
      bytes += each.bytes;
    }
  }
  if (batch.length > 0) yield batch;
}
