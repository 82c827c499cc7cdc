import {
  assertImportable,
  assertWebUrl,
  type Caller,
  CommentThreadPolicy,
  type ResourceRef,
  StandingPolicy,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { CommentImporter, type IsErased } from "./comment-importer.ts";
import { importGitHubEvents, importMirrorState } from "./import-github.ts";
import { type ImportReport, ImportTally } from "./import-tally.ts";
import type { Line, Records, RecordType, TransferRecord } from "./records.ts";

/** Takes a file's records a batch at a time. One that is refused stops no other. */
export interface Importer {
  /** Takes lines of one type. Returns the replies whose parents have not come yet, unless it is their last chance. */
  add(lines: Line[], isLastChance?: boolean): Promise<Line[]>;
  refuse(line: number, message: string): void;
  finish(): Promise<ImportReport>;
  close(): Promise<void>;
}

export async function startImport(
  context: Context,
  { workspace, subject: actor }: Caller,
  dryRun: boolean,
  header?: Records["header"],
): Promise<Importer> {
  const { barOf } = await context.stores.lifecycle.standing(workspace);
  const target = await context.transfer.startImport(workspace, { dryRun, head: header?.head, actor });
  const tally = new ImportTally(dryRun);

  // A file that records the erasure has only what the person has done since.
  const erasuresInFile = new Set<string | undefined>();
  const isErased: IsErased = (subject, writtenAt) => {
    const bar = barOf(subject);
    return StandingPolicy.wasErasedSince(bar, writtenAt) && !erasuresInFile.has(bar?.erasedAt);
  };
  const comments = new CommentImporter(workspace, target, tally, isErased);

  function check(record: TransferRecord): void {
    if ("resourceType" in record) CommentThreadPolicy.assertValidTarget(record as ResourceRef, context.resourceTypes);
    if (record.type === "member") assertWebUrl("picture", record.picture);
    if (record.type === "resource") assertWebUrl("url", record.url);
    if (record.type === "bar") erasuresInFile.add(record.erasedAt);
    if (record.type === "comment") Object.assign(record, assertImportable(record, context.clock.now()));
  }

  /** Returns how many were new. */
  async function store(
    type: Exclude<RecordType, "comment" | "githubMirror">,
    records: TransferRecord[],
  ): Promise<number> {
    if (type === "header" || type === "end" || type === "reaction") return 0;
    if (type !== "githubEvent") return target.add(type, withoutErased(records, isErased) as never[]);
    return dryRun ? records.length : importGitHubEvents(context, workspace, records as TransferRecord<"githubEvent">[]);
  }

  return {
    async add(lines, isLastChance = false) {
      const valid = lines.filter(({ line, record }) => tally.passes(line, () => check(record)));
      const first = valid[0]?.record;
      if (first?.type === "comment") return comments.add(valid as Line<"comment">[], isLastChance);

      // Nothing follows comments that could not be written.
      await comments.written();
      if (first?.type === "githubMirror") {
        if (!dryRun) await importMirrorState(context, workspace, first);
      } else if (first) {
        const records = valid.map(({ record }) => record);
        const added = await store(first.type, records);
        tally.count(first.type, added, records.length - added);
      }
      return [];
    },

    refuse: (line, message) => tally.refuse(line, message),
    finish: () => comments.finish().then(() => tally.report()),

    async close() {
      await comments.written().catch(() => {});
      await target.close();
    },
  };
}

/** Leaves out what was an erased person's own, and takes their name off what they did. */
function withoutErased(records: TransferRecord[], isErased: IsErased): TransferRecord[] {
  return records.flatMap((record) => {
    const {
      subject,
      recipient = subject,
      actor,
    } = record as Partial<Record<"subject" | "recipient" | "actor", string>>;
    if (recipient !== undefined && isErased(recipient, "")) return [];
    return actor !== undefined && isErased(actor, "") ? ({ ...record, actor: undefined } as TransferRecord) : record;
  });
}
