import type { ThreadlineError } from "@threadline/domain";
import type { LeaseRunner } from "../jobs/lease-runner.ts";
import type { Log } from "../jobs/log.ts";
import { Poller } from "../jobs/poller.ts";
import type { Context } from "../ports.ts";
import { discardAttachments } from "./discard-attachments.ts";
import { storeAt } from "./places.ts";
import { attachmentLookups, FILE_PLACES, type FilePlace, type FileRow, files } from "./tables.ts";

const FILES_PER_TURN = 50;
const POLL_MS = 30_000;
const PAUSE_MS = 1_000;
const STORED = { isPending: { isSet: false } } as const;

/** Deleting twice does no harm, so servers take no leases for this. */
export function runFileSweep(context: Context, log: Log): LeaseRunner {
  const { attachments, workspaces } = context.stores;
  // Each place is swept by itself, so that one which hangs holds up no other.
  const ofDue = FILE_PLACES.map((place) => startSweep(context, log, place, () => attachments.withDueFiles(place)));
  // A workspace that is deleted during an outage leaves files that were never marked as due.
  const ofDeleted = startSweep(context, log, "s3", () => workspaces.unfinishedDeletions());
  return {
    wake() {
      for (const poller of ofDue) poller.runSoon(PAUSE_MS);
    },
    async stop() {
      await Promise.all([...ofDue, ofDeleted].map((poller) => poller.stop()));
    },
  };
}

function startSweep(context: Context, log: Log, place: FilePlace, findWorkspaces: () => Promise<string[]>): Poller {
  const report = (err: unknown): void => log.warn({ err }, "Files could not be deleted, and will be tried again");
  const poller: Poller = new Poller(POLL_MS, report, async (stopping) => {
    const failures: unknown[] = [];
    for (const workspace of await findWorkspaces()) {
      if (stopping.aborted) return;
      if (await sweepFiles(context, workspace, place).catch((error) => void failures.push(error))) poller.runSoon(0);
    }
    // An outage gets one line in the log, however many workspaces it strikes.
    if (failures.length > 0) throw failures[0];
  });
  return poller;
}

/** Deletes some of a workspace's files that are due, in one place, and says whether more may be. */
export async function sweepFiles(context: Context, workspace: string, place: FilePlace): Promise<boolean> {
  const { now, counter } = await context.stores.tables.load(workspace, []);
  const rows = context.read(workspace);
  const turn = { limit: FILES_PER_TURN };
  const due = await rows.find(files, { place, discardAt: { atMost: now } }, { ...turn, orderBy: ["discardAt"] });
  if (!counter?.isDeleted) {
    await deleteFiles(context, workspace, await release(context, workspace, due));
    return due.length === FILES_PER_TURN;
  }
  const doomed = due.length > 0 ? due : await rows.find(files, { place, ...STORED }, turn);
  await deleteFiles(context, workspace, doomed);
  return doomed.length > 0;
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

/** A file that cannot be deleted for now keeps its row, and holds up none of the others. */
export async function deleteFiles(context: Context, workspace: string, doomed: FileRow[]): Promise<void> {
  const outcomes = await Promise.allSettled(
    doomed.map(async ({ id, place }) => storeAt(context, place).delete(workspace, id)),
  );
  const deleted = doomed.filter((_, index) => outcomes[index]?.status === "fulfilled").map(({ id }) => id);
  if (deleted.length > 0) await context.stores.tables.deleteRows(workspace, files, { id: deleted });
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/** For a deleted workspace. False if some are left for later: those still being stored, or all during an outage. */
export async function deleteEveryFile(context: Context, workspace: string): Promise<boolean> {
  const rows = context.read(workspace);
  try {
    let some: FileRow[];
    do {
      some = await rows.find(files, STORED, { limit: FILES_PER_TURN });
      await deleteFiles(context, workspace, some);
    } while (some.length > 0);
  } catch (error) {
    if ((error as ThreadlineError).code !== "UNAVAILABLE") throw error;
  }
  return (await rows.find(files, {}, { limit: 1 })).length === 0;
}
