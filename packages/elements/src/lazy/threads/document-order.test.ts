import { expect, it } from "vitest";
import { inDocumentOrder } from "./document-order.ts";

const threads = [
  { id: "cell", anchor: { kind: "element", id: "a" } },
  { id: "late", anchor: { kind: "text", quote: "x", start: 90 } },
  { id: "pin", anchor: { kind: "point", id: "a", x: 0, y: 0 } },
  { id: "early", anchor: { kind: "text", quote: "x", start: 0 } },
].map((comment) => ({ comment, replyCount: 0 }));

const at = (order: number) => ({ state: "placed", order });

it.each([
  [{}, "early late cell pin"],
  [{ pin: at(0), late: at(1), cell: at(2), early: at(10) }, "pin late cell early"],
  [{ early: { state: "detached" }, late: { state: "hidden" }, pin: at(500) }, "pin cell late early"],
])("orders threads that are placed as %j", (placements, expected) => {
  const ordered = inDocumentOrder(threads, new Map(Object.entries(placements)));
  expect(ordered.map(({ comment }) => comment.id).join(" ")).toBe(expected);
});
