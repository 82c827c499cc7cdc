import { inboxChange } from "@threadline/domain";
import type { DeletedComments, Erasure } from "../feature.ts";
import { inShortWrites } from "../lifecycle/short-writes.ts";
import type { Context } from "../ports.ts";
import { slicesOf } from "../slices.ts";
import type { Where } from "../storage/where.ts";
import type { Write } from "../writer/write.ts";
import { follows, type NotificationRow, notifications, participants } from "./tables.ts";
import { subtractUnread, type Unread } from "./unread-counts.ts";

const BY_INBOX = ["recipient", "resourceKey", "resourceType", "resourceId"] as const;

/** For notifications that are about to go with their comments: counts them off, and tells their recipients. */
export async function announceRemovals(tx: Write, where: Where<NotificationRow>): Promise<void> {
  const unread = await tx.countBy(notifications, { ...where, readAt: { isSet: false } }, BY_INBOX);
  const read = await tx.countBy(notifications, { ...where, readAt: { isSet: true } }, BY_INBOX);
  await subtractUnread(tx, unread);
  const inboxes = new Map<string, Unread>();
  for await (const slice of slicesOf([...unread, ...read])) {
    for (const group of slice) inboxes.set(`${group.recipient}\0${group.resourceKey}`, group);
  }
  for await (const slice of slicesOf([...inboxes.keys()].sort())) {
    for (const key of slice) {
      const inbox = inboxes.get(key) as Unread;
      tx.append(inboxChange(inbox.recipient, tx.now, inbox));
    }
  }
}

export async function forgetComments(tx: Write, { removed, emptied }: DeletedComments): Promise<void> {
  await announceRemovals(tx, { commentId: [...removed, ...emptied].map(({ id }) => id) });
  if (emptied.length > 0) tx.deleteWhere(notifications, { commentId: emptied.map(({ id }) => id) });

  const roots = removed.filter(({ parentId }) => !parentId);
  if (roots.length === 0) return;
  const resourceKey = [...new Set(roots.map((root) => root.resourceKey))];
  const threadId = roots.map(({ id }) => id);
  tx.deleteWhere(follows, { resourceKey, target: threadId });
  tx.deleteWhere(participants, { resourceKey, threadId });
}

export function eraseInbox(context: Context, { workspace, subject }: Erasure): Promise<void> {
  return inShortWrites(context, workspace, notifications, { recipient: subject }, (tx, rows) => {
    for (const row of rows) tx.delete(notifications, row);
    return subtractUnread(
      tx,
      rows.filter(({ readAt }) => !readAt),
    );
  });
}
