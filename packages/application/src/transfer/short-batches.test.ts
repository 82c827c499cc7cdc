import { expect, it } from "vitest";
import { shortBatches } from "./short-batches.ts";

it.each([
  ["many short records", 450, 10, [200, 200, 50]],
  ["a few long ones", 5, 60_000, [2, 2, 1]],
])("divides %s", (_what, count, bytes, sizes) => {
  const lines = Array.from({ length: count }, () => ({ bytes }));
  expect([...shortBatches(lines)].map((batch) => batch.length)).toEqual(sizes);
});
