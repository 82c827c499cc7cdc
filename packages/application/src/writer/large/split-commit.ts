import { type Change, type NewChange, type ResourceRef, resourceName } from "@threadline/domain";
import { backlog } from "../../changes/tables.ts";
import { unreadCounts } from "../../notifications/tables.ts";
import { slicesOf } from "../../slices.ts";
import type { Commit, Steps } from "../../storage/table-store.ts";

const CHANGES_PER_COMMIT = 500;

export interface SplitCommit {
  /** Stored while the workspace goes on working. */
  staged: Steps;
  /** Stored under the workspace's lock, so it is small. */
  last: Steps & { changes: NewChange[] };
  hasBacklog: boolean;
}

/** Divides what a large write has decided. `id` is that of its freeze. */
export async function splitCommit({ bulkSteps, rowSteps, changes }: Commit, id: number): Promise<SplitCommit> {
  const stepsOn = (isShared: true | undefined): Steps => ({
    bulkSteps: bulkSteps.filter(({ table }) => table.isShared === isShared),
    rowSteps: rowSteps.filter(({ table }) => table.isShared === isShared),
  });
  const staged = stepsOn(undefined);
  const shared = stepsOn(true);
  if (changes.length <= CHANGES_PER_COMMIT) return { staged, last: { ...shared, changes }, hasBacklog: false };

  const telling = lastOfEachResource(changes);
  let page = 0;
  for await (const slice of slicesOf(changes, CHANGES_PER_COMMIT)) {
    const row = {
      writeId: id,
      page: page++,
      changes: slice.filter((change) => !telling.has(change)).map(withoutPlace),
    };
    staged.rowSteps.push({ table: backlog, action: "insert", rows: [row] });
  }
  // Each of these people has a change in the backlog, which folds their correction in.
  const totals = shared.rowSteps.find(({ table }) => table === unreadCounts);
  for await (const slice of slicesOf(totals?.rows ?? [])) {
    const corrections = slice.map((row) => ({ ...row, writeId: id }));
    staged.rowSteps.push({ table: unreadCounts, action: "insert", rows: corrections });
  }
  const others = shared.rowSteps.filter((step) => step !== totals);
  return { staged, last: { ...shared, rowSteps: others, changes: [...telling] }, hasBacklog: true };
}

/** Caches go by the log alone, so they must hear of each resource in the commit that changes it. */
function lastOfEachResource(changes: Change[]): Set<NewChange> {
  const last = new Map<string, NewChange>();
  for (const change of changes) {
    if (change.recipient === undefined) last.set(resourceName(change as ResourceRef), change);
  }
  return new Set(last.values());
}

function withoutPlace({ seq: _seq, tag: _tag, previousTag: _previousTag, ...change }: Change): NewChange {
  return change as NewChange;
}
