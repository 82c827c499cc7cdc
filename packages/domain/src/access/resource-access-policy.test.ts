import { expect, it } from "vitest";
import { ResourceAccessPolicy } from "./resource-access-policy.ts";

it.each([
  [undefined, "run", "1", true],
  [[], "run", "1", false],
  [["run:1"], "run", "1", true],
  [["run:1"], "run", "10", false],
  [["run:*"], "run", "anything", true],
  [["run:*"], "runtime", "1", false],
  [["dataset:acme/*"], "dataset", "acme/q3/rows", true],
  [["dataset:acme/*"], "dataset", "acme-rival/q3", false],
  [["run:a:b"], "run", "a:b", true],
  [["run:a*c"], "run", "abc", false],
  [["run:a*c"], "run", "a*c", true],
  [["run:%"], "run", "1", false],
  [["*:*"], "run", "1", false],
])("under %j, seeing %s %s is %s", (patterns, resourceType, resourceId, expected) => {
  const scope = patterns && ResourceAccessPolicy.scopeOf(patterns);
  expect(ResourceAccessPolicy.canSee({ scope }, { resourceType, resourceId })).toBe(expected);
});

it.each(["", "*", "run*", "run:", ":1"])("does not take %j for a pattern", (text) => {
  expect(ResourceAccessPolicy.isPattern(text)).toBe(false);
});
