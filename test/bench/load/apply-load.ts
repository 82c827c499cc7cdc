import { setTimeout as sleep } from "node:timers/promises";
import { closeConnections, type Exchange, send } from "./http.ts";
import { runWrk, type WrkSummary } from "./wrk.ts";

export const CHECKS_PER_SECOND = 20;

/** An exchange whose `read` throws on a wrong answer. */
export interface Call extends Exchange<void> {
  commentsAdded: 0 | 1;
}

export interface LoadResult extends WrkSummary {
  /** A range, because a create that was sent but not yet answered may or may not be stored. */
  commentsAdded: { atLeast: number; atMost: number };
}

/** wrk cannot pair an answer with its request, so one more connection checks content while the load runs. */
export async function applyLoad(origin: string, calls: Call[], seconds: number, checks = calls): Promise<LoadResult> {
  // The server may have closed a connection that lay idle since its last turn.
  closeConnections();
  const requests = calls.map((call) => call.request);
  const [load, sampling] = await Promise.allSettled([
    runWrk(origin, requests, seconds),
    sample(origin, checks, seconds),
  ]);
  if (load.status === "rejected") throw load.reason;
  if (sampling.status === "rejected") throw sampling.reason;

  const { sent, answered } = load.value;
  const atMost = addedByFirst(sent, calls) + addedByFirst(sampling.value, checks);
  return { ...load.value, commentsAdded: { atLeast: atMost - (sent - answered), atMost } };
}

async function sample(origin: string, calls: Call[], seconds: number): Promise<number> {
  const deadline = performance.now() + seconds * 1000;
  let sampled = 0;
  while (performance.now() < deadline) {
    await Promise.all([send(origin, callAt(sampled++, calls)), sleep(1000 / CHECKS_PER_SECOND)]);
  }
  return sampled;
}

function addedByFirst(count: number, calls: Call[]): number {
  let added = 0;
  for (let position = 0; position < count; position++) added += callAt(position, calls).commentsAdded;
  return added;
}

function callAt(position: number, calls: Call[]): Call {
  return calls[position % calls.length] as Call;
}

export function checked<Result>({ request, read }: Exchange<Result>, check: (result: Result) => void): Call {
  return { request, commentsAdded: 0, read: (answer) => check(read(answer)) };
}
