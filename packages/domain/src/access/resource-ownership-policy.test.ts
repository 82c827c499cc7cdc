import { expect, it } from "vitest";
import { ResourceOwnershipPolicy } from "./resource-ownership-policy.ts";

it.each([
  ["acme", "bo", "viewer", true],
  ["acme", "ana", "member", false],
  ["acme", "ana", "admin", true],
  ["acme", "ana", "service", true],
  ["rival", "bo", "admin", false],
] as const)("in %s, %s as %s owning bo's thing in acme is %s", (workspace, subject, role, expected) => {
  const thing = { tenant: "acme", author: "bo" };
  expect(ResourceOwnershipPolicy.isAuthorOrAdmin(thing, { workspace, subject, role })).toBe(expected);
});
