import assert from "node:assert/strict";
import { changeCursor, seqOfCursor } from "@threadline/application";
import { type Case, caseOf } from "../case.ts";
import { BACKEND } from "../client.ts";

export const changeCases: Case[] = [paging(100), paging(1_000)];

/** As the host's backend, which sees every change, from somewhere in the newest 50,000. */
function paging(limit: number): Case {
  return caseOf("listChanges", { variant: `${limit} changes`, wholeWorkspace: true }, ({ workspace, random }) => {
    const from = workspace.logHead - limit - 1 - Math.floor(random.fraction() * 50_000);
    return {
      input: { after: changeCursor(from), limit },
      subject: BACKEND,
      check({ changes, nextCursor, hasMore }) {
        assert.deepEqual(
          changes.map(({ cursor }) => seqOfCursor(cursor, "cursor")),
          Array.from({ length: limit }, (_, index) => from + index + 1),
        );
        assert.deepEqual([nextCursor, hasMore], [changeCursor(from + limit), true]);
      },
    };
  });
}
