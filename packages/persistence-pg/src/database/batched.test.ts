import { expect, it } from "vitest";
import { batched } from "./batched.ts";

it("gathers calls by lane, and never adds one to a batch in flight", async () => {
  const sent: string[] = [];
  let late: Promise<number> | undefined;
  const double = batched(
    async (lane, items: number[]) => {
      sent.push(`${lane}:${items}`);
      late ??= double("a", 4);
      return items.map((item) => item * 2);
    },
    { maxWeight: 10, maxWaiting: 10 },
  );
  expect(await Promise.all([double("a", 1), double("b", 2), double("a", 3)])).toEqual([2, 4, 6]);
  expect(await late).toBe(8);
  expect(sent.sort()).toEqual(["a:1,3", "a:4", "b:2"]);
});

it("fails only the batch that failed, and refuses what would overfill the queue", async () => {
  const echo = batched(
    async (_lane, items: string[]) => (items.includes("bad") ? Promise.reject({ code: "NO" }) : items),
    {
      maxWeight: 1,
      maxWaiting: 2,
    },
  );
  const outcomes = ["bad", "good", "extra"].map((item) => echo("a", item).catch((error) => error.code));
  expect(await Promise.all(outcomes)).toEqual(["NO", "good", "UNAVAILABLE"]);
});

it("takes only an owner's share into a batch, and lets those who had none go first in the next", async () => {
  const sent: string[] = [];
  const echo = batched(
    async (_lane, items: string[]) => {
      sent.push(items.join(" "));
      return items;
    },
    { maxWeight: 3, maxWaiting: 10, share: { weight: 2, ownerOf: (item) => item[0] } },
  );
  const items = ["a1", "a2", "a3", "a4", "a5", "b1", "b2", "b3", "c1"];
  expect(await Promise.all(items.map((item) => echo("", item)))).toEqual(items);
  expect(sent).toEqual(["a1 a2 b1", "c1 a3 a4", "b2 b3 a5"]);
});
