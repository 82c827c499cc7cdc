import { type Caller, CommentThreadPolicy, type ResourceRef } from "@threadline/domain";
import { consumerCursors } from "../changes/tables.ts";
import { groupBy } from "../group-by.ts";
import type { Context } from "../ports.ts";
import type { Write } from "../writer/write.ts";
import type { ExportHeader } from "./export-workspace.ts";
import { type ImportOutcome, ImportRun, type RecordImporter } from "./import-run.ts";
import { type ImportReport, ImportTally, type Place } from "./import-tally.ts";
import { type RowLookups, rowLookups } from "./row-lookups.ts";
import { shortBatches } from "./short-batches.ts";

export interface Line extends Place {
  /** It has the shape that its type's schema gives. */
  record: { type: string };
}

/** Takes a file's records a batch at a time. One that is refused stops no other, unless it is a rule of access. */
export interface Importer {
  /** Returns the lines that refer to something which has not come yet, unless it is their last chance. */
  add(lines: Line[], isLastChance?: boolean): Promise<Line[]>;
  isRule(type: string): boolean;
  startedAt: string;
  tally: ImportTally;
  lookups: RowLookups;
  finish(): Promise<ImportReport>;
  close(): Promise<void>;
}

export async function startImport(
  context: Context,
  caller: Caller,
  dryRun: boolean,
  header?: ExportHeader,
): Promise<Importer> {
  const { workspace, subject: actor } = caller;
  const start = await context.write(caller, {}, (_found, tx) => ({
    startedAt: tx.now,
    keptUpTo: header && !dryRun ? adoptHead(tx, header) : 0,
  }));
  const run = new ImportRun({ id: context.ids.next(), workspace, actor, exportedAt: header?.exportedAt, ...start });
  const importers = context.features.flatMap(({ transfer }) => Object.entries(transfer?.importers(run, context) ?? {}));
  const tally = new ImportTally(dryRun);

  function check(importer: RecordImporter<object>, record: object): void {
    if ("resourceType" in record) CommentThreadPolicy.assertValidTarget(record as ResourceRef, context.resourceTypes);
    importer.check?.(record);
  }

  async function store(importer: RecordImporter<object>, records: object[]): Promise<ImportOutcome[]> {
    const { tryOut } = importer;
    if (dryRun)
      return tryOut ? context.write(caller, {}, (_found, tx) => tryOut(tx, records)) : records.map(() => "added");
    if ("addApart" in importer) return importer.addApart(records);
    return context.write(caller, {}, async (_found, tx) => {
      const owners = records.map((record) => importer.ownerOf?.(record));
      const isErased = await run.erasedAmong(tx, owners);
      const isKept = owners.map((owner) => owner === undefined || !isErased(owner));
      const outcomes = await importer.add(
        tx,
        records.filter((_record, index) => isKept[index]),
      );
      let next = 0;
      return isKept.map((kept) => (kept ? (outcomes[next++] as ImportOutcome) : "skipped"));
    });
  }

  return {
    async add(lines, isLastChance = false) {
      run.isLastChance = isLastChance;
      const byType = groupBy(lines, ({ record }) => record.type);
      const waiting: Line[] = [];
      for (const [type, importer] of importers) {
        const valid = byType
          .get(type)
          ?.filter((line) => tally.passes(line, () => check(importer, line.record), importer.isRule));
        for (const batch of shortBatches(valid ?? [])) {
          const records = batch.map(({ record }) => record);
          for (const [index, outcome] of (await store(importer, records)).entries()) {
            const line = batch[index] as Line;
            if (outcome instanceof Error) tally.refuse(line, outcome.message, importer.isRule);
            else if (outcome === "added") tally.count(type, 1, 0);
            else if (outcome === "waiting" && !isLastChance) waiting.push(line);
            else if (outcome !== "part") tally.count(type, 0, 1);
          }
        }
      }
      return waiting;
    },

    isRule: (type) => importers.some(([each, { isRule }]) => each === type && isRule),

    startedAt: start.startedAt,
    tally,
    lookups: rowLookups(context, run),

    async finish() {
      for (const [type, importer] of importers) {
        const dropped = (await importer.finish?.()) ?? 0;
        tally.count(type, -dropped, dropped);
      }
      return tally.report();
    },

    async close() {
      for (const [, importer] of importers) await importer.close?.();
    },
  };
}

/** A log with no changes yet goes on from where the export's ended, so that cursors and notification ids stay valid. */
function adoptHead(tx: Write, { head, headTag = 0 }: ExportHeader): number {
  if (tx.head > 0 || head === 0) return 0;
  tx.updateWhere(consumerCursors, {}, { position: head });
  tx.skipTo({ seq: head, tag: headTag });
  return head;
}
