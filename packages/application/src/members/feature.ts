import { assertWebUrl } from "@threadline/domain";
import type { Feature } from "../ports.ts";
import type { TableOf } from "../storage/reader.ts";
import { exportRows, only } from "../transfer/export-rows.ts";
import type { ImportOutcome, ImportRun } from "../transfer/import-run.ts";
import { insertMissing } from "../transfer/insert-missing.ts";
import type { Write } from "../writer/write.ts";
import { type MemberRow, type MemberStatusRow, memberStatuses, members } from "./tables.ts";

export interface MemberRecords {
  memberStatus: Omit<MemberStatusRow, "erasedSeq">;
  member: MemberRow;
}

export const membersFeature = {
  tables: [members, memberStatuses],
  changes: {
    "member.updated": ["member"],
    "member.deactivated": ["member"],
    "member.reactivated": ["member"],
    "member.erased": ["everything"],
    "members.imported": ["everything"],
    "erasure.finished": ["everything"],
  },
  transfer: {
    async *export({ scan }, subject) {
      if (!subject)
        yield* exportRows("memberStatus", scan(memberStatuses, {}), ({ erasedSeq: _, ...status }) => status);
      yield* exportRows("member", scan(members, only("subject", subject)), (member) => member);
    },
    importers: (run) => ({
      memberStatus: {
        check: ({ erasedAt }) => run.noteErasureInFile(erasedAt),
        add: (tx, statuses) => importRows(tx, run, memberStatuses, statuses),
      },
      member: {
        check: ({ picture }) => assertWebUrl("picture", picture),
        ownerOf: ({ subject }) => subject,
        add: (tx, records) => importRows(tx, run, members, records),
      },
    }),
  },
  erase: null,
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature<MemberRecords>;

async function importRows<Row extends object>(
  tx: Write,
  run: ImportRun,
  table: TableOf<Row>,
  rows: NoInfer<Row>[],
): Promise<ImportOutcome[]> {
  const outcomes = await insertMissing(tx, table, rows);
  if (outcomes.includes("added")) tx.append({ kind: "members.imported", actor: run.settings.actor, at: tx.now });
  return outcomes;
}
