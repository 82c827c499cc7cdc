import { expect, it } from "vitest";
import { aComment } from "../../../../test/support/fixtures.ts";
import { keyOf, withComment } from "./entries.ts";

it("puts comments of one instant in the log's order, even if an answer brought one sooner", () => {
  const [theirs, mine, last] = ["theirs", "mine", "last"].map((id) => aComment("acme", { id }));
  const arrivals = [
    { comment: mine, isAnswer: true },
    { comment: theirs },
    { comment: mine },
    { comment: last },
    { comment: mine, isAnswer: true },
  ];
  const { items } = arrivals.reduce((held, each) => withComment(held, { ...each, isNew: true }), { items: [] });
  expect(items.map(keyOf)).toEqual(["theirs", "mine", "last"]);
});
