import assert from "node:assert/strict";
import { commentBody } from "../../../workload/text.ts";
import { type Case, caseOf } from "../case.ts";
import { ownComment } from "./own-comment.ts";

export const editCases: Case[] = [
  caseOf("editComment", {}, async (scene) => {
    const { id, undo } = await ownComment(scene);
    const body = commentBody(scene.random);
    return {
      input: { id, body, version: 1 },
      check: (answer) => assert.deepEqual([answer.body, answer.version], [body, 2]),
      undo,
    };
  }),

  caseOf("listRevisions", {}, async (scene) => {
    const { id, undo } = await ownComment(scene, 2);
    return {
      input: { id },
      check: ({ revisions }) =>
        assert.deepEqual(
          revisions.map(({ version }) => version),
          [1, 2],
        ),
      undo,
    };
  }),

  caseOf("purgeRevisions", {}, async (scene) => {
    const { id, undo } = await ownComment(scene, 2);
    return {
      input: { id },
      check: async () => assert.deepEqual((await scene.call("listRevisions", { id })).revisions, []),
      undo,
    };
  }),
];
