import assert from "node:assert/strict";
import { nameOf, SUBJECTS } from "../../../workload/comments.ts";
import { type Case, caseOf } from "../case.ts";
import { CALLER } from "../client.ts";

export const MEMBERS = SUBJECTS.map((subject) => ({ subject, name: nameOf(subject) }));

export const memberCases: Case[] = [
  caseOf("getCaller", { wholeWorkspace: true }, () => ({
    input: {},
    check: ({ subject }) => assert.equal(subject, CALLER),
  })),

  caseOf("listMembers", { variant: "all match", wholeWorkspace: true }, () => ({
    input: { q: "na", limit: 20 },
    check: ({ members }) => assert.equal(members.length, 20),
  })),

  caseOf("listMembers", { variant: "one matches", wholeWorkspace: true }, ({ random }) => {
    // From 100 on, no subject is the start of another.
    const member = random.pick(MEMBERS.slice(100));
    return { input: { q: member.subject }, check: ({ members }) => assert.deepEqual(members, [member]) };
  }),

  caseOf("syncMembers", { variant: "1,000 changed", wholeWorkspace: true }, ({ call, round }) => {
    const picture = `https://example.com/${round}.png`;
    return {
      input: { members: MEMBERS.map((member) => ({ ...member, picture })) },
      async check({ synced }) {
        assert.equal(synced, MEMBERS.length);
        assert.equal((await call("listMembers", { q: "user-999" })).members[0]?.picture, picture);
      },
    };
  }),
];
