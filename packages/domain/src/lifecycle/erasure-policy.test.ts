import { expect, it } from "vitest";
import type { Comment } from "../comments/comment.ts";
import { ErasurePolicy, NOBODY } from "./erasure-policy.ts";

const AT = "2030-01-01T12:00:00.000Z";
const ids = { id: "c", tenant: "acme", resourceType: "run", resourceId: "1" };
const history = { version: 2, resolvedAt: AT, createdAt: AT, updatedAt: AT };
const comment: Comment = {
  ...ids,
  ...history,
  author: "bo",
  agent: true,
  body: "Secret",
  mentions: ["ana", "cy"],
  metadata: { quote: "Secret" },
  reactions: [{ emoji: "👍", count: 1, subjects: ["di"] }],
  editedAt: AT,
  resolvedBy: "ana",
};
const without = (...erased: string[]) => ErasurePolicy.without(comment, (subject) => erased.includes(subject));

it.each([
  ["ana", 0, "keep"],
  [undefined, 0, "keep"],
  ["bo", 0, "remove"],
  ["bo", 1, "placeholder"],
])("when erasing %s, with %i replies by others, says of bo's thread: %s", (erasing, replies, outcome) => {
  expect(ErasurePolicy.outcomeFor(comment, erasing, replies)).toBe(outcome);
});

it.each(["ana", undefined])("keeps a placeholder only while it has replies, when erasing %s", (erasing) => {
  const outcomes = [1, 0].map((replies) => ErasurePolicy.outcomeFor(without("bo"), erasing, replies));
  expect(outcomes).toEqual(["keep", "remove"]);
});

it("leaves of an erased author's comment only its place and its history", () => {
  const placeholder = { ...ids, ...history, author: NOBODY, erased: true, body: "", reactions: [] };
  expect(without("bo")).toEqual({ ...placeholder, resolvedBy: "ana" });
  expect(without("bo", "ana")).toEqual({ ...placeholder, resolvedBy: NOBODY });
});

it("takes the erased out of another's comment, and keeps it resolved", () => {
  expect(without("cy")).toEqual({ ...comment, mentions: ["ana"] });
  expect(without("ana", "cy")).toEqual({ ...comment, mentions: undefined, resolvedBy: NOBODY });
});

it("names the mentioned and the resolver, each once", () => {
  expect(ErasurePolicy.othersIn(comment)).toEqual(["ana", "cy"]);
  expect(ErasurePolicy.othersIn({ ...comment, resolvedBy: "di" })).toEqual(["ana", "cy", "di"]);
  expect(ErasurePolicy.othersIn({})).toEqual([]);
});
