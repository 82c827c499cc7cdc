import assert from "node:assert/strict";
import { type Case, caseOf, type Scene } from "../case.ts";
import { followerOf } from "../workspace/workspace.ts";

export const followCases: Case[] = [
  caseOf("listFollows", {}, ({ resource: { ref } }) => ({
    input: ref,
    subject: followerOf(ref.resourceId),
    check: ({ follows }) => assert.deepEqual(follows, [{ state: "following" }]),
  })),

  caseOf("setFollow", { variant: "mute the long thread" }, (scene) => {
    const { ref, longThread } = scene.resource;
    const threadId = longThread.id;
    return {
      input: { ...ref, threadId, state: "muted" },
      check: () => assertFollows(scene, [{ threadId, state: "muted" }]),
      undo: () => scene.call("clearFollow", { ...ref, threadId }),
    };
  }),

  caseOf("clearFollow", {}, async (scene) => {
    await scene.call("setFollow", { ...scene.resource.ref, state: "following" });
    return { input: scene.resource.ref, check: () => assertFollows(scene, []) };
  }),
];

async function assertFollows({ call, resource }: Scene, expected: object[]): Promise<void> {
  assert.deepEqual((await call("listFollows", resource.ref)).follows, expected);
}
