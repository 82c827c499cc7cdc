import { expect, test } from "vitest";
import { jsonProblem } from "./json-limits.ts";

test.each([
  ["[[1],[2]]", undefined],
  ["[[[]]]", "is nested more than 2 deep"],
  ["[1,2,3,4,5]", undefined],
  ["[1,2,3,4,5,6]", "has more than 5 values"],
  ["[{},{},{}]", "has more than 3 objects, arrays and fields"],
  ['{"a":1,"b":2,"c":3}', "has more than 3 objects, arrays and fields"],
  ['["\\"[[[,,,,,,::::"]', undefined],
  ['["\\\\",[[]]]', "is nested more than 2 deep"],
])("%s: %s", (json, problem) => {
  expect(jsonProblem(new TextEncoder().encode(json), { depth: 2, values: 5, structures: 3 })).toBe(problem);
});
