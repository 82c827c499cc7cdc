import type { Log } from "../jobs/log.ts";
import { Poller } from "../jobs/poller.ts";
import type { Worker } from "../jobs/worker.ts";
import type { Context } from "../ports.ts";

const SWEEP_MS = 60_000;

export function runPresenceSweep({ stores }: Context, log: Log): Worker {
  return new Poller(
    SWEEP_MS,
    (err) => log.warn({ err }, "Expired presence could not be deleted"),
    (stopping) => stores.presence.deleteExpired(stopping),
  );
}
