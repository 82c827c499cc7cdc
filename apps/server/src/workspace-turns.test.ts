import { expect, it } from "vitest";
import { WorkspaceTurns } from "./workspace-turns.ts";

it("takes workspaces in turn, two at a time, however many streams each has", async () => {
  const turns = new WorkspaceTurns();
  const order = [];
  let running = 0;
  let most = 0;
  const take = (workspace) =>
    turns.take(workspace, async () => {
      order.push(workspace);
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    });
  await Promise.all([..."aaabbbc"].map(take));
  expect(order.join("")).toBe("abcabab");
  expect(most).toBe(2);
});

it("goes on after a turn that fails", async () => {
  const turns = new WorkspaceTurns();
  await expect(turns.take("a", () => Promise.reject(new Error("Down")))).rejects.toThrow("Down");
  await turns.take("a", async () => {});
});
