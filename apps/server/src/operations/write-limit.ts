import { type Caller, ThreadlineError } from "@threadline/domain";
import { RateLimiterMemory } from "rate-limiter-flexible";

export type WriteLimit = (caller: Caller) => Promise<void>;

/** Counts per subject and per server: sharing the count would cost every write a round trip. */
export function createWriteLimit(perMinute: number, what = "writes"): WriteLimit {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async ({ workspace, subject, role }) => {
    if (role === "service") return;
    const { consumedPoints, msBeforeNext } = await limiter.penalty(`${workspace}\0${subject}`);
    if (consumedPoints <= perMinute) return;
    const retryAfterSeconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
    const message = `One user may make ${perMinute} ${what} a minute. Try again in ${retryAfterSeconds} s.`;
    throw new ThreadlineError("RATE_LIMITED", message, { retryAfterSeconds });
  };
}
