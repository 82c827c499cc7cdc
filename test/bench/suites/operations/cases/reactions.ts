import assert from "node:assert/strict";
import { SUBJECTS } from "../../../workload/comments.ts";
import { type Case, caseOf } from "../case.ts";
import { CALLER } from "../client.ts";
import { SEEDED_EMOJI } from "../workspace/workspace.ts";

const emoji = "🎉";

export const reactionCases: Case[] = [
  caseOf("listReactions", { variant: "first 20" }, ({ resource }) => ({
    input: { id: resource.longThread.id, emoji: SEEDED_EMOJI, limit: 20 },
    check: ({ subjects, members }) => assert.deepEqual([subjects, members.length], [SUBJECTS.slice(0, 20), 20]),
  })),

  caseOf("addReaction", {}, ({ resource, random, call }) => {
    const input = { id: random.pick(resource.comments.slice(1)).id, emoji };
    return {
      input,
      check: ({ reactions }) => assert.deepEqual(reactions, [{ emoji, count: 1, subjects: [CALLER] }]),
      undo: () => call("removeReaction", input),
    };
  }),

  caseOf("removeReaction", {}, async ({ resource, random, call }) => {
    const input = { id: random.pick(resource.comments.slice(1)).id, emoji };
    await call("addReaction", input);
    return { input, check: ({ reactions }) => assert.deepEqual(reactions, []) };
  }),
];
