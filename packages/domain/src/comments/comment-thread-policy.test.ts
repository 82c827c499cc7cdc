import { describe, expect, it } from "vitest";
import { LIMITS } from "../limits.ts";
import { CommentThreadPolicy } from "./comment-thread-policy.ts";

const [EARLIER, NOW, LATER] = ["11", "12", "13"].map((hour) => `2030-01-01T${hour}:00:00.000Z`);
const run = { resourceType: "run", resourceId: "1" };
const draft = { id: "new", tenant: "acme", ...run, author: "bo", body: "Hello" };
const reply = { ...draft, parentId: "root" };
const parent = { tenant: "acme", ...run };

describe("creating", () => {
  it("gives a first version, and a change that names the mentioned but holds no text", () => {
    const mentioning = { ...reply, mentions: ["ana"] };
    expect(CommentThreadPolicy.create(mentioning, { parent, now: NOW })).toEqual({
      comment: { ...mentioning, reactions: [], version: 1, createdAt: NOW, updatedAt: NOW },
      change: {
        kind: "comment.created",
        actor: "bo",
        at: NOW,
        ...run,
        commentId: "new",
        parentId: "root",
        mentioned: ["ana"],
      },
    });
  });

  it.each([
    [undefined, NOW],
    [EARLIER, NOW],
    [LATER, LATER],
  ])("after a latest comment at %s, dates the new one %s", (latestAt, at) => {
    expect(CommentThreadPolicy.create(draft, { latestAt, now: NOW })).toMatchObject({
      comment: { createdAt: at, updatedAt: at },
      change: { at: NOW },
    });
  });

  it.each([
    ["is missing", undefined],
    ["is another tenant's", { ...parent, tenant: "other" }],
    ["is on another resource", { ...parent, resourceId: "2" }],
    ["is on another type of resource", { ...parent, resourceType: "view" }],
    ["is a reply elsewhere", { ...parent, resourceId: "2", parentId: "secret" }],
  ])("says only that a parent which %s was not found", (_how, found) => {
    expect(() => CommentThreadPolicy.create(reply, { parent: found, now: NOW })).toThrow(
      expect.objectContaining({ message: "Parent comment not found.", data: { field: "parentId" } }),
    );
  });

  it("refuses a reply to a reply, and names the thread", () => {
    expect(() => CommentThreadPolicy.create(reply, { parent: { ...parent, parentId: "top" }, now: NOW })).toThrow(
      expect.objectContaining({ code: "BAD_REQUEST", data: { field: "parentId", rootId: "top" } }),
    );
  });
});

it("trims a body, and measures what is left in code points", () => {
  const longest = "😀".repeat(LIMITS.bodyLength);
  expect(CommentThreadPolicy.assertBody(` \n${longest}\t`)).toBe(longest);
  for (const body of [" \n", `${longest}!`]) expect(() => CommentThreadPolicy.assertBody(body)).toThrow("body");
});

it("takes the host's resource types, and GitHub items by their key", () => {
  const check = (resourceType: string, resourceId: string) => () =>
    CommentThreadPolicy.assertValidTarget({ resourceType, resourceId }, ["run"]);
  expect(check("run", "any:thing")).not.toThrow();
  expect(check("github", "1296269/7")).not.toThrow();
  expect(check("view", "1")).toThrow("resourceType");
  expect(check("run", "")).toThrow("resourceId");
  expect(check("github", "acme/app#7")).toThrow("resourceId");
});

it.each([
  ["bo", "member", true],
  ["ana", "member", false],
  ["ana", "admin", true],
] as const)("says whether %s, as %s, can delete bo's comment", (subject, role, can) => {
  const { comment } = CommentThreadPolicy.create(draft, { now: NOW });
  expect(CommentThreadPolicy.canDelete(comment, { workspace: "acme", subject, role })).toBe(can);
});
