import assert from "node:assert/strict";
import { type Case, caseOf } from "../case.ts";
import { BACKEND, type Call } from "../client.ts";

const KNOWN_CHANGES = 50_000;

export const changeCases: Case[] = [paging(100), paging(1_000)];

/** As the host's backend, which sees every change, from somewhere in the first 50,000. */
function paging(limit: number): Case {
  let cursors: string[] | undefined;
  return caseOf("listChanges", { variant: `${limit} changes`, wholeWorkspace: true }, async ({ call, random }) => {
    cursors ??= await readCursors(call);
    const from = Math.floor(random.fraction() * (KNOWN_CHANGES - limit));
    const expected = cursors.slice(from + 1, from + 1 + limit);
    return {
      input: { after: cursors[from], limit },
      subject: BACKEND,
      check: ({ changes, nextCursor }) =>
        assert.deepEqual([changes.map(({ cursor }) => cursor), nextCursor], [expected, expected.at(-1)]),
    };
  });
}

async function readCursors(call: Call): Promise<string[]> {
  const cursors: string[] = [];
  while (cursors.length < KNOWN_CHANGES) {
    const { changes } = await call("listChanges", { after: cursors.at(-1), limit: 1_000 }, BACKEND);
    assert.equal(changes.length, 1_000);
    cursors.push(...changes.map(({ cursor }) => cursor));
  }
  return cursors;
}
