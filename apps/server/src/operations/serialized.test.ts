import { operations } from "@threadline/contracts";
import { expect, it } from "vitest";
import { Serialized } from "./serialized.ts";

it("calls a page settled only when another follows it", () => {
  const pages = [{ nextCursor: "more" }, {}].map((page) =>
    Serialized.page(operations.listComments.output, { comments: [], ...page }),
  );
  expect(pages.map((page) => page.isSettled)).toEqual([true, false]);
});
