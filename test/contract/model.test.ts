import type { Stores } from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import fc from "fast-check";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { newWorkspace } from "../support/fixtures.ts";
import { tablesNaming } from "../support/tables.ts";
import { runFeed } from "../support/use-cases.ts";
import { everyAnswer } from "./model/answers.ts";
import { inboxesOf } from "./model/inboxes.ts";
import { expectTrueCounts } from "./model/recount.ts";
import { cachedAnswers, uncachedAnswers } from "./model/shared-answers.ts";
import { anyStep, CROWDED_START, type Step, SUBJECTS, stepOutsideTheInbox } from "./model/steps.ts";
import { type Team, teamOn } from "./model/team.ts";

const TIMEOUT_MS = 120_000;

let sql: Stores;
beforeAll(async () => {
  sql = persistenceOn(await anyPool()).stores;
});

const history = (step: fc.Arbitrary<Step>) => fc.array(step, { minLength: 20, maxLength: 60, size: "max" });

function check<Value>(numRuns: number, values: fc.Arbitrary<Value>, holds: (value: Value) => Promise<void>) {
  return fc.assert(fc.asyncProperty(values, holds), { numRuns, endOnFailure: true });
}

/** A body may still say `@ana`, so this looks for the subject as a whole value. */
async function expectInNoTable({ stores, workspace }: Team, subject: unknown) {
  expect(await tablesNaming(stores, workspace, JSON.stringify(subject))).toEqual([]);
}

/** Gives a function that feeds the team's log on from where it last stopped. */
function feedOf({ stores, workspace }: Team) {
  let position = 0;
  return async () => {
    const { seq } = await stores.changes.head(workspace);
    await runFeed(stores, workspace, position);
    position = seq;
  };
}

it("gives the same answers on memory, in SQL and from the cache", { timeout: TIMEOUT_MS }, async () => {
  const queries = vi.spyOn(sql.comments, "list");
  const seen = { cacheHits: 0, lateReactions: 0 };
  const crowded = history(anyStep).map((steps) => [...CROWDED_START, ...steps]);

  await check(10, fc.oneof(history(anyStep), crowded), async (steps) => {
    const workspace = newWorkspace();
    const [model, real] = [inMemory().stores, sql].map((stores) => teamOn(stores, workspace));
    for (const step of steps) {
      expect(await real.take(step)).toEqual(await model.take(step));
      // The feed sometimes lags, and always starts again from the beginning.
      if (step.seconds > 2) for (const { stores } of [real, model]) await runFeed(stores, workspace);
      if (step.name === "eraseMember") await expectInNoTable(real, step.input.subject);

      // This also fills the cache, which the next write must evict.
      queries.mockClear();
      const cached = await cachedAnswers(real);
      expect(cached).toEqual(await uncachedAnswers(model));
      if (queries.mock.calls.length === 0) seen.cacheHits += 1;
      if (/"subjects":\[("[^"]+",){20}"/.test(JSON.stringify(cached))) seen.lateReactions += 1;
    }
    expect(await everyAnswer(real)).toEqual(await everyAnswer(model));
    await expectTrueCounts(real);
  }).finally(() => queries.mockRestore());

  expect(seen.cacheHits).toBeGreaterThan(0);
  expect(seen.lateReactions).toBeGreaterThan(0);
});

it("keeps every count true, and nothing of the erased, after each write", { timeout: TIMEOUT_MS }, () =>
  check(40, history(anyStep), async (steps) => {
    const team = teamOn(inMemory().stores, newWorkspace());
    const feed = feedOf(team);
    for (const step of steps) {
      await team.take(step);
      if (step.seconds > 2) await feed();
      if (step.name === "eraseMember") await expectInNoTable(team, step.input.subject);
      await expectTrueCounts(team);
    }
  }),
);

describe.each([
  { adapter: "memory", open: () => inMemory().stores, runs: 60 },
  { adapter: "SQL", open: () => sql, runs: 8 },
])("on $adapter", { timeout: TIMEOUT_MS }, ({ open, runs }) => {
  it("gives the inboxes from a lagging feed that a prompt one gives", () =>
    check(runs, history(stepOutsideTheInbox), async (steps) => {
      const [prompt, lagging] = [inMemory().stores, open()].map((stores) => teamOn(stores, newWorkspace()));
      const [feedPromptly, catchUp] = [prompt, lagging].map(feedOf);
      // Somebody who is deactivated when the feed gets there is not notified, so it only runs while nobody is.
      const deactivated = new Set<unknown>();
      const reactivations = SUBJECTS.map((subject) => ({
        name: "reactivateMember",
        input: { subject },
        by: "host",
        seconds: 0,
      }));

      for (const [index, step] of [...steps, ...reactivations].entries()) {
        for (const team of [prompt, lagging]) await team.take(step);
        await feedPromptly();
        if (step.name === "deactivateMember") deactivated.add(step.input.subject);
        if (step.name === "reactivateMember") deactivated.delete(step.input.subject);
        if (index % 25 === 24 && deactivated.size === 0) await catchUp();
      }
      await catchUp();
      expect(await inboxesOf(lagging)).toEqual(await inboxesOf(prompt));
      await expectTrueCounts(lagging);
    }));

  const batches = fc.array(fc.array(anyStep, { minLength: 4, maxLength: 16 }), { minLength: 6, maxLength: 6 });

  it("keeps every count true, and nothing of the erased, when two servers and the feed write at once", () =>
    check(runs, batches, async (all) => {
      const team = teamOn(open(), newWorkspace());
      const feed = feedOf(team);
      for (const batch of all) {
        await Promise.all([feed(), ...batch.map((step, index) => team.take(step, index % 4 === 3 ? 1 : 0))]);
        await expectTrueCounts(team);
        for (const subject of erasedForGood(batch)) await expectInNoTable(team, subject);
      }
      const log = await team.stores.changes.read(team.workspace, 0, 10_000);
      expect(log.map(({ seq, previousTag }) => [seq, previousTag])).toEqual(
        log.map((_change, index) => [index + 1, log[index - 1]?.tag ?? 0]),
      );
    }));
});

/** Those whom a batch erases, unless it may also bring them back or have the host name them again. */
function erasedForGood(batch: Step[]) {
  const named = batch.flatMap(({ name, input, by }) => {
    if (name === "signsIn") return by;
    if (name === "syncMembers") return (input.members as { subject: string }[]).map(({ subject }) => subject);
    return name.endsWith("activateMember") ? input.subject : [];
  });
  const erased = batch.filter(({ name }) => name === "eraseMember").map(({ input }) => input.subject);
  return erased.filter((subject) => !named.includes(subject));
}
