import assert from "node:assert/strict";
import { type Case, caseOf, type Scene } from "../case.ts";
import { CALLER } from "../client.ts";

const OPEN_THREADS: Record<string, (scene: Scene) => string> = {
  "ordinary thread": ({ resource, random }) => {
    const resolved = new Set(resource.resolved);
    return random.pick(resource.threads.slice(1).filter((thread) => !resolved.has(thread))).id;
  },
  "long thread": ({ resource }) => resource.longThread.id,
};

export const resolutionCases: Case[] = Object.entries(OPEN_THREADS).flatMap(([variant, choose]) => [
  caseOf("resolveThread", { variant }, (scene) => {
    const input = { id: choose(scene) };
    return {
      input,
      check: (answer) => assert.deepEqual([answer.id, answer.resolvedBy], [input.id, CALLER]),
      undo: () => scene.call("reopenThread", input),
    };
  }),

  caseOf("reopenThread", { variant }, async (scene) => {
    const input = { id: choose(scene) };
    await scene.call("resolveThread", input);
    return { input, check: (answer) => assert.deepEqual([answer.id, answer.resolvedBy], [input.id, undefined]) };
  }),
]);
