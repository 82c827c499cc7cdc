import { type Caller, CommentThreadPolicy, type ResourceRef } from "@threadline/domain";
import { consumerCursors } from "../changes/tables.ts";
import { groupBy } from "../group-by.ts";
import type { Context } from "../ports.ts";
import type { Write } from "../writer/write.ts";
import type { ExportHeader } from "./export-workspace.ts";
import { type ImportOutcome, ImportRun, type RecordImporter } from "./import-run.ts";
import { type ImportReport, ImportTally, type Place } from "./import-tally.ts";
import { leavingOutGone } from "./leave-out.ts";
import { type RowLookups, rowLookups } from "./row-lookups.ts";
import { shortBatches } from "./short-batches.ts";

const DELETED_HERE =
  "What has been deleted, purged or taken back here is skipped. To bring it back, use --restore-deleted (?restoreDeleted).";

export interface Line extends Place {
  /** It has the shape that its type's schema gives. */
  record: { type: string };
  /** About its size as JSON. */
  bytes: number;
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
  { dryRun = false, restoreDeleted }: { dryRun?: boolean; restoreDeleted?: boolean },
  header?: ExportHeader,
): Promise<Importer> {
  const { workspace, subject: actor } = caller;
  const start = await context.write(caller, {}, (_found, tx) => ({
    startedAt: tx.now,
    keptUpTo: header && !dryRun ? adoptHead(tx, header) : 0,
  }));
  const run = new ImportRun({
    id: context.ids.next(),
    workspace,
    actor,
    exportedAt: header?.exportedAt,
    restoreDeleted,
    ...start,
  });
  const importers = context.features.flatMap(({ transfer }) => Object.entries(transfer?.importers(run, context) ?? {}));
  const tally = new ImportTally(dryRun);

  function check(importer: RecordImporter<object>, record: object): void {
    if ("resourceType" in record) CommentThreadPolicy.assertValidTarget(record as ResourceRef, context.resourceTypes);
    importer.check?.(record);
  }

  async function store(importer: RecordImporter<object>, records: object[]): Promise<ImportOutcome[]> {
    const { tryOut } = importer;
    const inWrite = (add: (tx: Write, kept: object[]) => Promise<ImportOutcome[]>): Promise<ImportOutcome[]> =>
      context.write(caller, {}, (_found, tx) => leavingOutGone(tx, run, importer, records, (kept) => add(tx, kept)));
    if (!dryRun) return "addApart" in importer ? importer.addApart(records) : inWrite(importer.add);
    if (tryOut) return inWrite(tryOut);
    return leavingOutGone(context.read(workspace), run, importer, records, (kept) => kept.map(() => "added"));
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
            if (outcome === "deleted") tally.note(line, DELETED_HERE);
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
