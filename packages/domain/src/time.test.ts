import { expect, it } from "vitest";
import { parseTime } from "./time.ts";

it.each([
  "2030-01-31T09:30:00Z",
  "2030-01-31t09:30z",
  "2030-01-31 09:30:00.000123+00",
  "2030-01-31T11:30:00+0200",
  "2030-01-30T23:30:00-10:00",
])("reads %s", (text) => {
  expect(parseTime(text)).toBe("2030-01-31T09:30:00.000Z");
});

it.each(["2030-01-31", "2030-01-31T09:30:00", "2030-02-30T09:30:00Z", "2030-01-31T25:00Z", "0000-01-01T00:00Z"])(
  "does not guess at %s",
  (text) => expect(parseTime(text)).toBeUndefined(),
);
