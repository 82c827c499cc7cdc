import { type Caller, type ChangeKind, ChangePolicy, changeSeenBy, gone } from "@threadline/domain";
import { visibleChanges } from "../access/access.ts";
import type { Context } from "../ports.ts";
import { type ChangeEvent, changeCursor, changeEvent, positionOfCursor } from "./change-event.ts";
import { readPage, readPageOfKinds } from "./read-page.ts";

const CHANGES_SIFTED = 1_000;

export async function listChanges(
  { stores, access }: Context,
  caller: Caller,
  { after, kind, limit }: { after?: string; kind?: ChangeKind[]; limit: number },
): Promise<{ changes: ChangeEvent[]; nextCursor: string; hasMore: boolean }> {
  const head = await stores.changes.head(caller.workspace);
  const from = after === undefined ? undefined : positionOfCursor(after, "after");
  // A page that ended at a hidden change of the kind would give that change away by its cursor.
  const page =
    kind && ChangePolicy.seesAll(caller)
      ? await readPageOfKinds(stores.changes, caller.workspace, { from, head, limit }, kind)
      : await readPage(stores.changes, caller.workspace, { from, head, limit: kind ? CHANGES_SIFTED : limit });
  if (!page) {
    const message =
      "The log cannot go on from this cursor, so reset: load your data afresh and follow from data.cursor.";
    throw gone(message, { reset: true, cursor: changeCursor(head) });
  }
  const viewer = await access.viewerOf(caller);
  const wanted = page.changes.filter((change) => kind?.includes(change.kind) ?? true);
  const visible = await visibleChanges(access, viewer, wanted);
  const reached = visible[limit - 1] ?? page.reached;
  return {
    changes: visible.slice(0, limit).map((change) => changeEvent(changeSeenBy(viewer, change))),
    nextCursor: changeCursor(reached),
    hasMore: reached.seq < head.seq,
  };
}
