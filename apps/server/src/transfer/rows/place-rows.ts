import type { Cause, Importer, KnownThread } from "@threadline/application";
import { NOBODY } from "@threadline/domain";
import type { Row, RowRecord } from "./read-row.ts";
import { contentDigest, type Outline, resourceDigest, shortKey, type ThreadIndex } from "./thread-index.ts";

const CIRCLE: Cause = { message: "parentId leads into a circle of parents. Empty it on the thread's first comment." };
const DELETED_ROOT = "The comment is marked as deleted, and becomes a placeholder for its replies.";
const EMPTY_ROOT =
  "The comment has no author or no body, and becomes a placeholder for its replies. To keep the rest, use --set (?set=).";

/** Marks the deleted or empty first comments that these rows are live replies to. */
export async function markPlaceholders(rows: Row[], index: ThreadIndex, { lookups }: Importer): Promise<void> {
  const replies: (RowRecord & { rootId: string })[] = [];
  for (const row of rows) {
    if (!row.record.parentId || row.isDeleted || row.causes.length + row.lacks.length > 0) continue;
    const top = await index.topOf(row.record.parentId);
    if (top?.outline?.state === "hollow" && !isElsewhere(row, top.outline.resource) && !duplicateOf(row, index))
      replies.push({ ...(row.record as RowRecord), rootId: top.id });
  }
  const isErased = await lookups.byErased(replies);
  for (const { rootId } of replies.filter((_reply, at) => !isErased[at])) index.makePlaceholder(rootId);
}

/** Returns the rows that are to be stored, each in its thread. The others are tallied. */
export async function placeRows(rows: Row[], index: ThreadIndex, { tally, lookups }: Importer): Promise<Row[]> {
  const tops = [];
  for (const { record, isDeleted } of rows)
    tops.push(record.parentId && !isDeleted ? await index.topOf(record.parentId) : undefined);
  // A thread whose first comment is not coming from this file may be here already.
  const elsewhere = tops.flatMap((top) => (top && (top.outline?.state ?? "refused") === "refused" ? top.id : []));
  const stored = await lookups.threadsOf([...new Set(elsewhere)]);

  const placed: Row[] = [];
  for (const [at, row] of rows.entries()) {
    const { record, causes } = row;
    const own =
      !record.parentId && record.id && (row.isDeleted || row.lacks.length > 0) ? index.get(record.id) : undefined;
    if (own?.state === "placeholder" && causes.length === 0 && own.content === contentDigest(row)) {
      tally.note(row, row.isDeleted ? DELETED_ROOT : EMPTY_ROOT);
      placed.push(placeholderFor(row));
      continue;
    }
    if (row.isDeleted && own?.state !== "refused") {
      tally.note(row, "The comment is marked as deleted, and is skipped.");
      tally.count("comment", 0, 1);
      continue;
    }

    causes.push(...row.lacks, ...[duplicateOf(row, index) ?? []].flat());
    if (record.parentId) {
      const top = tops[at];
      const thread = top && stored.get(top.id);
      const cause = top ? problemOfReply(row, top.id, top.outline, thread) : CIRCLE;
      if (cause) causes.push(cause);
      const rootId = thread?.rootId ?? top?.id;
      if (causes.length === 0 && rootId !== record.parentId)
        row.notes.push("The comment answers a reply, and joins that reply's thread.");
      record.parentId = rootId;
    }
    for (const note of new Set(row.notes)) tally.note(row, note);
    if (causes.length > 0) tally.refuseFor(row, causes);
    else placed.push(row);
  }
  return placed;
}

function duplicateOf(row: Row, index: ThreadIndex): Cause | undefined {
  const first = index.hasRepeats && row.record.id ? index.get(row.record.id) : undefined;
  if (!first || first.content === contentDigest(row)) return undefined;
  return { message: `id is already another comment's, on line ${first.line}. Give each row an id of its own.` };
}

function problemOfReply(row: Row, topId: string, top?: Outline, stored?: KnownThread): Cause | undefined {
  const resource = stored ? shortKey(stored.resourceKey) : top?.resource;
  if (resource === undefined) {
    const lost = topId === row.record.parentId ? "names no comment" : "leads to a parent that is missing";
    const cure = "Add the missing row, or empty parentId to start a thread";
    return { message: `parentId ${lost}, in the file or in the workspace. It is ${row.givenParent}. ${cure}.` };
  }
  if (isElsewhere(row, resource))
    return { message: "parentId names a comment on another resource. A reply must be on its thread's resource." };
  if (stored || top?.state !== "refused" || row.causes.length > 0) return undefined;
  return { message: `The thread's first comment, on line ${top.line}, is refused. Put that right first.` };
}

function isElsewhere(reply: Row, threadResource: string): boolean {
  const own = resourceDigest(reply);
  return own !== "" && threadResource !== "" && own !== threadResource;
}

function placeholderFor(row: Row): Row {
  const { type, id, resourceType, resourceId, version, imported, createdAt, updatedAt, resolvedAt, resolvedBy } =
    row.record;
  const kept = { type, id, resourceType, resourceId, version, imported, createdAt, updatedAt, resolvedAt, resolvedBy };
  return { ...row, record: { ...kept, author: NOBODY, erased: true, body: "", reactions: [] } };
}
