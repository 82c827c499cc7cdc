import { comparePositions, NOBODY, ReadMarkerPolicy } from "@threadline/domain";
import type { CommentOutline, DeletedComments } from "../feature.ts";
import { groupBy } from "../group-by.ts";
import type { Write } from "../writer/write.ts";
import { markerOf, readers } from "./tables.ts";

export function countAuthored(tx: Write, resourceKey: string, subject: string, step: number): void {
  tx.add(readers, { resourceKey, subject, authored: step, read: 0 });
}

/** Counts comments that land behind read markers, as imported ones can. A step of -1 takes them off again. */
export async function countBehindMarkers(tx: Write, comments: CommentOutline[], step: 1 | -1 = 1): Promise<void> {
  if (comments.length === 0) return;
  const placed = comments.map(({ resourceKey, author, createdAt, seq }) => ({
    resourceKey,
    author,
    at: createdAt,
    seq,
  }));
  const byResource = groupBy(placed, ({ resourceKey }) => resourceKey);
  const earliest = placed.toSorted(comparePositions)[0]?.at ?? "";
  for (const reader of await tx.find(readers, {
    resourceKey: [...byResource.keys()],
    markerAt: { atLeast: earliest },
  })) {
    const { resourceKey, subject } = reader;
    const read = ReadMarkerPolicy.countRead(subject, markerOf(reader), byResource.get(resourceKey) ?? []);
    if (read > 0) tx.add(readers, { resourceKey, subject, authored: 0, read: step * read });
  }
}

export async function countDeletedComments(tx: Write, { removed, emptied }: DeletedComments): Promise<void> {
  await countBehindMarkers(tx, removed, -1);
  for (const { resourceKey, author } of [...removed, ...emptied]) countAuthored(tx, resourceKey, author, -1);
  for (const { resourceKey } of emptied) countAuthored(tx, resourceKey, NOBODY, 1);
  await countPlaceholdersAsRead(tx, emptied);
}

/** A placeholder is somebody else's comment to its former author, who may have come back before the erasure ends. */
async function countPlaceholdersAsRead(tx: Write, emptied: CommentOutline[]): Promise<void> {
  const { authors } = await tx.load({
    authors: emptied.map(({ resourceKey, author }) => readers.byKey({ resourceKey, subject: author })),
  });
  for (const [index, { resourceKey, author: subject, createdAt: at, seq }] of emptied.entries()) {
    const isRead = ReadMarkerPolicy.hasPassed(markerOf(authors[index]), { at, seq });
    if (isRead) tx.add(readers, { resourceKey, subject, authored: 0, read: 1 });
  }
}
