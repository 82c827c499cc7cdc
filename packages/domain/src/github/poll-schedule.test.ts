import { expect, it } from "vitest";
import { PollSchedule } from "./poll-schedule.ts";

const EARLY = "2025-01-01T00:00:00.000Z";
const LATE = "2025-01-01T00:05:00.000Z";

it.each(["dueAt", "floorAt", "retryAt"])("waits for %s when that is the latest", (time) => {
  expect(PollSchedule.nextPollAt({ dueAt: EARLY, floorAt: EARLY, retryAt: EARLY, [time]: LATE })).toBe(LATE);
});

it("goes by the cadence when nothing else holds it", () => {
  expect(PollSchedule.nextPollAt({ dueAt: EARLY })).toBe(EARLY);
});

it("doubles the back-off from five seconds, up to an hour", () => {
  const waitAfter = (failures: number) => Date.parse(PollSchedule.retryAt(EARLY, failures)) - Date.parse(EARLY);
  expect([1, 2, 3, 11, 5_000].map(waitAfter)).toEqual([5_000, 10_000, 20_000, 3_600_000, 3_600_000]);
});
