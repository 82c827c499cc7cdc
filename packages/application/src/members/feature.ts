import { assertWebUrl } from "@threadline/domain";
import type { Feature } from "../ports.ts";
import { exportRows, only } from "../transfer/export-rows.ts";
import { insertMissing } from "../transfer/insert-missing.ts";
import { type MemberRow, type MemberStatusRow, memberStatuses, members } from "./tables.ts";

export interface MemberRecords {
  memberStatus: Omit<MemberStatusRow, "erasedSeq">;
  member: MemberRow;
}

export const membersFeature = {
  tables: [members, memberStatuses],
  changes: {
    "member.updated": "member",
    "member.deactivated": "member",
    "member.reactivated": "member",
    "member.erased": "member",
    "members.imported": "everything",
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
        async add(tx, statuses) {
          const outcomes = await insertMissing(tx, memberStatuses, statuses);
          if (outcomes.includes("added"))
            tx.append({ kind: "members.imported", actor: run.settings.actor, at: tx.now });
          return outcomes;
        },
      },
      member: {
        check: ({ picture }) => assertWebUrl("picture", picture),
        ownerOf: ({ subject }) => subject,
        add: (tx, records) => insertMissing(tx, members, records),
      },
    }),
  },
  erase: null,
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature<MemberRecords>;
