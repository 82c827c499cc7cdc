import fc from "fast-check";
import { expect, it } from "vitest";
import { ProjectionGuards } from "./projection-guards.ts";

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const snapshot = fc.record({
  stamp: fc.tuple(fc.nat(2), fc.nat(1)),
  fields: fc
    .record({
      title: maybe("a", "b"),
      closedAt: maybe(null, 5),
      state: maybe("open", "closed"),
      labels: maybe([], ["x"]),
      merged: maybe(false, false, true),
      firstSeenAt: fc.nat(3),
    })
    .map((fields) => (fields.merged ? { ...fields, state: "closed" } : fields)),
});
const ending = fc.record({
  fields: fc.constantFrom(
    { deleted: true },
    { transferredTo: "2/1" },
    { transferredTo: "3/1" },
    { transferredFrom: ["4/1"] },
  ),
});
const claims = fc.array(fc.oneof({ arbitrary: snapshot, weight: 12 }, { arbitrary: ending, weight: 1 }), {
  minLength: 2,
  maxLength: 8,
});

const merge = (row, claim) => ProjectionGuards.merge(row, { table: "items", id: "1/1", ...claim });

it("gives the same row in any order, which no repeat then changes", () => {
  const twoOrders = claims.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(twoOrders, (orders) => {
      const [first, second] = orders.map((order) => {
        const row = { id: "1/1", fields: {} };
        for (const claim of order) merge(row, claim);
        return row;
      });
      expect(second).toEqual(first);
      expect(orders[0].filter((claim) => merge(first, claim).changed)).toEqual([]);
    }),
    { numRuns: 3_000 },
  );
});

it("ranks by time, then REST over a webhook, then the later read, and flags a conflict between webhooks", () => {
  const row = { id: "1/1", fields: {} };
  const say = (title, stamp) => ({ ...merge(row, { stamp, fields: { title } }), title: row.fields.title });
  say("z", [1, 0]);
  expect(say("y", [1, 0])).toEqual({ changed: false, conflicted: true, title: "z" });
  expect([say("c", [1, 8]), say("d", [1, 7]), say("a", [2, 0])].map(({ title }) => title)).toEqual(["c", "c", "a"]);
});
