import type { Log } from "../jobs/log.ts";
import { Poller } from "../jobs/poller.ts";
import type { Worker } from "../jobs/worker.ts";
import type { Context } from "../ports.ts";
import { deleteWorkspace } from "./delete-workspace.ts";

const PRUNE_MS = 3_600_000;

export function runRetention(context: Context, log: Log): Worker {
  return new Poller(
    PRUNE_MS,
    (err) => log.warn({ err }, "Pruning failed"),
    (stopping) => prune(context, stopping),
  );
}

/** Finishes the deletions that a crash cut short, and deletes what has outlived its stated retention. */
export async function prune(context: Context, stopping: AbortSignal): Promise<void> {
  const { workspaces, tables } = context.stores;
  for (const workspace of await workspaces.unfinishedDeletions()) await deleteWorkspace(context, { workspace });
  for (const feature of context.features) {
    for (const table of feature.tables) await tables.deleteExpiredRows(table, stopping);
    await feature.prune?.(context, stopping);
  }
}
