import type { KeyedResource } from "../storage/keys.ts";
import type { Write } from "../writer/write.ts";
import { unreadCounts, unreadCountsByResource } from "./tables.ts";

/** Some of one person's notifications on one resource. Without a count, it is one. */
export interface Unread extends KeyedResource {
  recipient: string;
  count?: number;
}

export function addUnread(tx: Write, { recipient, resourceKey, resourceType, resourceId, count = 1 }: Unread): void {
  tx.add(unreadCounts, { recipient, unread: count });
  tx.add(unreadCountsByResource, { recipient, resourceKey, resourceType, resourceId, unread: count });
}

export async function subtractUnread(tx: Write, groups: Unread[]): Promise<void> {
  for (const group of groups) addUnread(tx, { ...group, count: -(group.count ?? 1) });
  for (const left of await tx.getAll(groups.map(unreadCountsByResource.byKey))) {
    if (left.unread === 0) tx.delete(unreadCountsByResource, left);
  }
}
