import { slicesOf } from "../slices.ts";
import type { KeyedResource } from "../storage/keys.ts";
import type { Write } from "../writer/write.ts";
import { unreadCounts, unreadCountsByResource } from "./tables.ts";

/** Some of one person's notifications on one resource. Without a count, it is one. */
export interface Unread extends KeyedResource {
  recipient: string;
  count?: number;
}

export function addUnread(tx: Write, { recipient, resourceKey, resourceType, resourceId, count = 1 }: Unread): void {
  tx.add(unreadCounts, { recipient, writeId: 0, unread: count });
  tx.add(unreadCountsByResource, { recipient, resourceKey, resourceType, resourceId, unread: count });
}

export async function subtractUnread(tx: Write, groups: Unread[]): Promise<void> {
  for await (const slice of slicesOf(groups)) {
    for (const group of slice) addUnread(tx, { ...group, count: -(group.count ?? 1) });
    for (const left of await tx.getAll(slice.map(unreadCountsByResource.byKey))) {
      if (left.unread === 0) tx.delete(unreadCountsByResource, left);
    }
  }
}

/** Moves what a large write has left for these people into their totals. */
export async function foldCorrections(tx: Write, writeId: number, recipients: string[]): Promise<void> {
  const lookups = [...new Set(recipients)].map((recipient) => unreadCounts.byKey({ recipient, writeId }));
  for (const correction of await tx.getAll(lookups)) {
    tx.add(unreadCounts, { ...correction, writeId: 0 });
    tx.delete(unreadCounts, correction);
  }
}
