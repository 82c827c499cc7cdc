import { timeAfter } from "../time.ts";
import { PollSchedule } from "./poll-schedule.ts";

export const ENRICHMENT_STATES = [
  "pending",
  "complete",
  "retryable_failure",
  "permanent_failure",
  "skipped_for_budget",
] as const;

export type EnrichmentState = (typeof ENRICHMENT_STATES)[number];

const MAX_FAILURES = 8;
const QUIET_MS = 7 * 86_400_000;

export const EnrichmentPolicy = {
  /** When the budget runs out, targets with no activity since this time are skipped until their next event. */
  quietSince: (now: string): string => timeAfter(now, -QUIET_MS),

  /** A refused token would fail for every target alike, so the whole workspace waits. */
  retryAfterRefusal: (now: string): string => PollSchedule.retryAt(now, MAX_FAILURES),

  stateAfterFailure(failures: number, isGone: boolean): EnrichmentState {
    return isGone || failures >= MAX_FAILURES ? "permanent_failure" : "retryable_failure";
  },
};
