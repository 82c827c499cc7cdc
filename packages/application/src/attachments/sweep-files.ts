import type { ThreadlineError } from "@threadline/domain";
import type { LeaseRunner } from "../jobs/lease-runner.ts";
import type { Log } from "../jobs/log.ts";
import { Poller } from "../jobs/poller.ts";
import type { Context } from "../ports.ts";
import { discardAttachments } from "./discard-attachments.ts";
import { storeAt } from "./places.ts";
import { attachmentLookups, type FileRow, files } from "./tables.ts";

const FILES_PER_TURN = 50;
const POLL_MS = 30_000;
const PAUSE_MS = 1_000;

/** Deleting twice does no harm, so servers take no leases for this. */
export function runFileSweep(context: Context, log: Log): LeaseRunner {
  const report = (err: unknown): void => log.warn({ err }, "Files could not be deleted, and will be tried again");
  const poller: Poller = new Poller(POLL_MS, report, async (stopping) => {
    for (const workspace of await context.stores.attachments.withDueFiles()) {
      if (stopping.aborted) return;
      if (await sweepFiles(context, workspace).catch(report)) poller.runSoon(0);
    }
  });
  return { wake: () => poller.runSoon(PAUSE_MS), stop: () => poller.stop() };
}

/** Deletes some of a workspace's files that are due, and says whether more may be. */
export async function sweepFiles(context: Context, workspace: string): Promise<boolean> {
  const { now, counter } = await context.stores.tables.load(workspace, []);
  const options = { orderBy: ["discardAt"], limit: FILES_PER_TURN } as const;
  const due = await context.read(workspace).find(files, { discardAt: { atMost: now } }, options);
  await deleteFiles(context, workspace, counter?.isDeleted ? due : await release(context, workspace, due));
  return due.length === FILES_PER_TURN;
}

/** Ends the uploads that have expired. After this write, nothing can take up again a file that it returns. */
function release(context: Context, workspace: string, due: FileRow[]): Promise<FileRow[]> {
  const load = {
    current: due.map(({ id }) => files.byKey({ id })),
    uploads: attachmentLookups(due.map(({ attachmentId }) => attachmentId)),
  };
  return context.write({ workspace }, load, ({ current, uploads }, tx) => {
    const isDue = (time: string | undefined): boolean => time !== undefined && time <= tx.now;
    const released = current.filter((file): file is FileRow => isDue(file?.discardAt));
    discardAttachments(
      tx,
      uploads.flatMap((row) => (row && isDue(row.expiresAt) ? row : [])),
    );
    for (const file of released) if (file.isPending) tx.put(files, { ...file, isPending: undefined });
    return released;
  });
}

/** A file that cannot be deleted for now holds up none in another place. */
async function deleteFiles(context: Context, workspace: string, doomed: FileRow[]): Promise<void> {
  const failures = new Map<string, unknown>();
  const deleted: string[] = [];
  for (const { id, place } of doomed) {
    if (failures.has(place)) continue;
    try {
      await storeAt(context, place).delete(workspace, id);
      deleted.push(id);
    } catch (error) {
      failures.set(place, error);
    }
  }
  if (deleted.length > 0) await context.stores.tables.deleteRows(workspace, files, { id: deleted });
  for (const failure of failures.values()) throw failure;
}

/** For a deleted workspace. False if some are left for later: those still being stored, or all during an outage. */
export async function deleteEveryFile(context: Context, workspace: string): Promise<boolean> {
  const rows = context.read(workspace);
  try {
    let some: FileRow[];
    do {
      some = await rows.find(files, { isPending: { isSet: false } }, { limit: FILES_PER_TURN });
      await deleteFiles(context, workspace, some);
    } while (some.length > 0);
  } catch (error) {
    if ((error as ThreadlineError).code !== "UNAVAILABLE") throw error;
  }
  return (await rows.find(files, {}, { limit: 1 })).length === 0;
}
