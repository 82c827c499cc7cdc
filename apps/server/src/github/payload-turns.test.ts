import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { createPayloadTurns } from "./payload-turns.ts";

test("large payloads take turns between workspaces, and small ones pass them", async () => {
  const turns = createPayloadTurns();
  const started: string[] = [];
  const run = (workspace: string, bytes: number): Promise<void> =>
    turns(workspace, bytes, () => {
      started.push(workspace);
      return setImmediate();
    });
  await Promise.all([run("a", 2e7), run("a", 2e7), run("b", 2e7), run("small", 1_000)]);
  expect(started.filter((name) => name !== "small")).toEqual(["a", "b", "a"]);
  expect(started.indexOf("small")).toBeLessThan(started.indexOf("b"));
});
