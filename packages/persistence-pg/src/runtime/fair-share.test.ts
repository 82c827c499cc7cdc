import { beforeEach, expect, it, vi } from "vitest";
import { FairShare } from "./fair-share.ts";

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.advanceTimersByTime(1);
  return () => void vi.useRealTimers();
});

function queries(connections: number) {
  const fair = new FairShare(connections);
  const running: { workspace: string; finish(): void }[] = [];
  return {
    names: () => running.map(({ workspace }) => workspace),
    start(workspace: string, count = 1) {
      for (let n = 0; n < count; n++) {
        void fair.run(workspace, () => new Promise<void>((finish) => running.push({ workspace, finish })));
      }
    },
    async finishOldest() {
      running.shift()?.finish();
      await new Promise(setImmediate);
    },
  };
}

it("keeps connections free for others while busy workspaces wait", () => {
  const { start, names } = queries(12);
  start("busy", 300);
  start("also busy", 300);
  start("quiet");
  expect(names()).toEqual(["busy", "busy", "busy", "busy", "also busy", "quiet"]);
});

it("lets waiting workspaces take turns, however much each has queued", async () => {
  const { start, names, finishOldest } = queries(1);
  start("busy", 100);
  start("quiet", 2);
  const order = [];
  for (let n = 0; n < 6; n++) {
    order.push(...names());
    await finishOldest();
  }
  expect(order).toEqual(["busy", "busy", "quiet", "busy", "quiet", "busy"]);
});

it("runs a workspace's queries one at a time for a while after a slow one", async () => {
  const { start, names, finishOldest } = queries(12);
  start("slow", 200);
  vi.advanceTimersByTime(20);
  for (let n = 0; n < 5; n++) await finishOldest();
  start("quick", 2);
  expect(names()).toEqual(["slow", "quick", "quick"]);
  for (let step = 0; step < 100; step++) {
    vi.advanceTimersByTime(3);
    await finishOldest();
  }
  expect(names()).toEqual(["slow", "slow", "slow", "slow"]);
});

it("gives back the turn of a query that fails", async () => {
  const fair = new FairShare(1);
  await expect(fair.run("acme", () => Promise.reject(new Error("No")))).rejects.toThrow("No");
  expect(await fair.run("acme", async () => "ran")).toBe("ran");
});
