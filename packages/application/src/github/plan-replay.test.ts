import { expect, it } from "vitest";
import { planReplay } from "./plan-replay.ts";
import { createRegistry, PROJECTIONS } from "./projections.ts";

const registry = createRegistry(PROJECTIONS);

it("heals all but the tallies, and says why", () => {
  expect(planReplay(registry, { mode: "heal" })).toMatchObject({
    cleared: [],
    skipped: [{ projection: "tallies", reason: expect.stringMatching(/counts/) }],
  });
});

it("rebuilds under a prefix only what nothing else feeds", () => {
  expect(planReplay(registry, { mode: "rebuild", prefix: "webhook." })).toEqual({
    cleared: ["tallies"],
    healed: ["repositories", "actors", "items", "comments", "pushes"],
    skipped: [],
  });
  expect(() => planReplay(registry, { mode: "rebuild", prefix: "webhook.issues" })).toThrow("nothing to rebuild");
  expect(() => planReplay(registry, { mode: "heal", prefix: "web-" })).toThrow("not the start of any event type");
});
