export type Spender = "polling" | "enrichment";

/** Tracks how much of GitHub's rate limit one credential has used. Times are epoch milliseconds. */
export interface Ledger {
  limit: number;
  remaining: number;
  resetAt: number;
  polling: number;
  enrichment: number;
  /** GitHub has told us to stop until then. */
  blockedUntil: number;
  /** A request is in flight, and GitHub wants one at a time. The time passes by itself if that server dies. */
  busyUntil: number;
}

/** What a response says of the limit. */
export interface RateReport {
  limit?: number;
  remaining?: number;
  resetAt?: number;
  blockedUntil?: number;
  /** An authenticated 304 does not count. */
  wasFree?: boolean;
}

export type Reservation = { granted: true } | { granted: false; busy: boolean; until: number };

const WINDOW_MS = 3_600_000;
const REQUEST_MS = 25_000;
// This part of the limit is left for other programs that use the credential.
const HEADROOM = 0.1;
// These are shares of the rest. Neither spender may take it all, so neither starves the other.
const SHARES: Record<Spender, number> = { polling: 0.85, enrichment: 0.3 };

/** Each function updates the ledger in place. */
export const BudgetPolicy = {
  /** Starts from GitHub's documented limits, until a response says otherwise. */
  newLedger(hasToken: boolean): Ledger {
    const limit = hasToken ? 5_000 : 60;
    return { limit, remaining: limit, resetAt: 0, polling: 0, enrichment: 0, blockedUntil: 0, busyUntil: 0 };
  },

  reserve(ledger: Ledger, spender: Spender, now: number): Reservation {
    if (now < ledger.blockedUntil) return { granted: false, busy: false, until: ledger.blockedUntil };
    if (now >= ledger.resetAt)
      Object.assign(ledger, { remaining: ledger.limit, resetAt: now + WINDOW_MS, polling: 0, enrichment: 0 });

    const headroom = Math.ceil(ledger.limit * HEADROOM);
    const share = Math.floor((ledger.limit - headroom) * SHARES[spender]);
    if (ledger.remaining <= headroom || ledger[spender] >= share)
      return { granted: false, busy: false, until: ledger.resetAt };
    if (now < ledger.busyUntil) return { granted: false, busy: true, until: ledger.busyUntil };

    ledger.remaining -= 1;
    ledger[spender] += 1;
    ledger.busyUntil = now + REQUEST_MS;
    return { granted: true };
  },

  /** A request that got no answer reports nothing, and stays counted. */
  correct(ledger: Ledger, spender: Spender, report: RateReport): void {
    ledger.busyUntil = 0;
    if (report.wasFree) ledger[spender] = Math.max(0, ledger[spender] - 1);
    // A limit of 0 would forbid the very request that could correct it.
    ledger.limit = report.limit || ledger.limit;
    ledger.remaining = report.remaining ?? ledger.remaining + (report.wasFree ? 1 : 0);
    ledger.resetAt = report.resetAt ?? ledger.resetAt;
    ledger.blockedUntil = Math.max(ledger.blockedUntil, report.blockedUntil ?? 0);
  },
};
