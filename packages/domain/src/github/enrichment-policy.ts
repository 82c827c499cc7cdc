export const ENRICHMENT_STATES = [
  "pending",
  "complete",
  "retryable_failure",
  "permanent_failure",
  "skipped_for_budget",
] as const;

export type EnrichmentState = (typeof ENRICHMENT_STATES)[number];

const MAX_FAILURES = 8;

export const EnrichmentPolicy = {
  /** When the budget runs out, what has been quiet this long is skipped, until something new wakes it. */
  quietMs: 7 * 86_400_000,

  stateAfterFailure(failures: number, isGone: boolean): EnrichmentState {
    return isGone || failures >= MAX_FAILURES ? "permanent_failure" : "retryable_failure";
  },
};
