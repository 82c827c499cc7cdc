import { setTimeout as sleep } from "node:timers/promises";

// As many as the HTTP client has sockets, so that a request goes out when it is started.
const MOST_IN_FLIGHT = 64;

/** Starts tasks on schedule, without waiting for earlier ones, and gives the rate at which they really finished. */
export async function pace(perSecond: number, seconds: number, task: () => Promise<void>): Promise<number> {
  const start = performance.now();
  const inFlight = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  const elapsed = () => (performance.now() - start) / 1000;
  let started = 0;
  while (elapsed() < seconds && failures.length === 0) {
    for (; started < elapsed() * perSecond && inFlight.size < MOST_IN_FLIGHT; started++) {
      const running: Promise<unknown> = task()
        .catch((error) => failures.push(error))
        .finally(() => inFlight.delete(running));
      inFlight.add(running);
    }
    await sleep(1);
  }
  await Promise.all(inFlight);
  if (failures.length > 0) throw failures[0];
  return started / elapsed();
}
