import { type Caller, type Change, ChangePolicy, gone } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { type ChangeEvent, changeCursor, changeEvent, seqOfCursor } from "./change-event.ts";
import type { ChangeLog } from "./change-log.ts";

export async function listChanges(
  { stores }: Context,
  caller: Caller,
  { after, limit }: { after?: string; limit: number },
): Promise<{ changes: ChangeEvent[]; nextCursor: string; hasMore: boolean }> {
  const head = await stores.changes.head(caller.workspace);
  const from = after === undefined ? undefined : seqOfCursor(after, "after");
  const changes =
    from === undefined
      ? await stores.changes.read(caller.workspace, 0, limit)
      : await readWithoutGap(stores.changes, caller.workspace, { from, head, limit });
  if (!changes) {
    const message =
      "The log cannot go on from this cursor, so reset: load your data afresh and follow from data.cursor.";
    throw gone(message, { reset: true, cursor: changeCursor(head) });
  }
  const reached = changes.at(-1)?.seq ?? head;
  return {
    changes: changes.filter((change) => ChangePolicy.canSee(caller, change)).map(changeEvent),
    nextCursor: changeCursor(reached),
    hasMore: reached < head,
  };
}

/** Gives nothing if `from` is older than what the log retains, or ahead of it. */
export async function readWithoutGap(
  log: ChangeLog,
  workspace: string,
  { from, head, limit }: { from: number; head: number; limit: number },
): Promise<Change[] | undefined> {
  if (from === head) return [];
  const changes = await log.read(workspace, from, limit);
  return changes[0]?.seq === from + 1 ? changes : undefined;
}
