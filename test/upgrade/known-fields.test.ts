import { expect, it } from "vitest";
import type { Exchange } from "./exchange.ts";
import { keepingKnownFields } from "./known-fields.ts";

const page = (...items: object[]) => ({ status: 200, body: { items } });
const recorded = page({ id: 1 }, { id: 2, readAt: "noon" });
const keepKnown = keepingKnownFields([{ request: { operation: "list" }, answer: recorded } as Exchange]);

it("overlooks a field that the release did not have", () => {
  expect(keepKnown("list", page({ id: 1, pinned: true }, { id: 2, readAt: "noon" }))).toEqual(recorded);
});

it.each([
  ["a changed value", page({ id: 1 }, { id: 2, readAt: "dusk" })],
  ["a missing value", page({ id: 1 }, { id: 2 })],
  ["an old field where it was absent", page({ id: 1, readAt: "noon" }, { id: 2, readAt: "noon" })],
  ["an added entry", page({ id: 1 }, { id: 2, readAt: "noon" }, { pinned: true })],
  ["a missing entry", page({ id: 1 })],
])("leaves %s to be seen", (_, answer) => {
  expect(keepKnown("list", answer)).not.toEqual(recorded);
});
