import assert from "node:assert/strict";
import { type Case, caseOf } from "../case.ts";
import { CALLER } from "../client.ts";

const emoji = "🎉";

export const reactionCases: Case[] = [
  caseOf("addReaction", {}, ({ resource, random, call }) => {
    const input = { id: random.pick(resource.comments).id, emoji };
    return {
      input,
      check: ({ reactions }) => assert.deepEqual(reactions, [{ emoji, subjects: [CALLER] }]),
      undo: () => call("removeReaction", input),
    };
  }),

  caseOf("removeReaction", {}, async ({ resource, random, call }) => {
    const input = { id: random.pick(resource.comments).id, emoji };
    await call("addReaction", input);
    return { input, check: ({ reactions }) => assert.deepEqual(reactions, []) };
  }),
];
