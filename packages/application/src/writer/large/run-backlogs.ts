import type { Log } from "../../jobs/log.ts";
import { Poller } from "../../jobs/poller.ts";
import type { Worker } from "../../jobs/worker.ts";
import type { Context } from "../../ports.ts";
import { appendBacklog } from "./append-backlog.ts";

const POLL_MS = 30_000;

export function runBacklogs(context: Context, log: Log): Worker {
  return new Poller(
    POLL_MS,
    (err) => log.warn({ err }, "Appending a backlog of changes failed"),
    () => appendAllBacklogs(context),
  );
}

/** A large write appends its own backlog. This finishes those that a crash cut short. */
export async function appendAllBacklogs({ stores, write }: Context): Promise<void> {
  for (const workspace of await stores.workspaces.withBacklog()) await appendBacklog(stores.tables, write, workspace);
}
