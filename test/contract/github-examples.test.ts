import { createRequire } from "node:module";
import { PROJECTIONS } from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import fc from "fast-check";
import { expect, it } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import type { Event } from "../support/github-payloads.ts";
import { mirrorOn } from "../support/mirror.ts";

const ours = new Set(PROJECTIONS.flatMap(({ types }) => types));
const examples: Event[] = createRequire(import.meta.url)("@octokit/webhooks-examples")
  .filter(({ name }) => ours.has(`webhook.${name}`))
  .flatMap(({ name, examples }) => examples.map((payload) => [name, payload]));

// The examples contradict each other, and their deletions would hide most of the rest.
it.each([
  ["all", examples],
  [
    "all that delete or transfer nothing",
    examples.filter(([, { action }]) => action !== "deleted" && action !== "transferred"),
  ],
])("accepts GitHub's published examples, and %s give one state in any order", async (_name, events) => {
  expect(examples.length).toBeGreaterThan(90);
  const real = mirrorOn(persistenceOn(await anyPool()).stores);
  for (const event of events) expect(await real.deliver(event)).toBe("applied");
  const state = await real.state();
  expect(state.items).not.toEqual([]);

  for (const order of fc.sample(fc.shuffledSubarray(events, { minLength: events.length }), 3)) {
    expect(await (await mirrorOn(inMemory().stores).deliverAll(...order)).state()).toEqual(state);
  }
  expect((await real.replay("heal")).rowsWritten).toBe(0);
  await real.replay("rebuild");
  expect(await real.state()).toEqual(state);
});
