import type { ResourceRef } from "@threadline/domain";
import { comments } from "../comments/tables.ts";
import type { Feature } from "../ports.ts";
import { exportRows, only } from "../transfer/export-rows.ts";
import type { ImportOutcome, ImportRun } from "../transfer/import-run.ts";
import { insertMissing } from "../transfer/insert-missing.ts";
import type { Write } from "../writer/write.ts";
import { type Follow, followKey, followOf } from "./follows.ts";
import { announceRemovals, eraseInbox, forgetComments } from "./remove-notifications.ts";
import {
  agentInboxes,
  follows,
  type NotificationRow,
  notifications,
  participants,
  unreadCounts,
  unreadCountsByResource,
} from "./tables.ts";
import { addUnread } from "./unread-counts.ts";

export interface NotificationRecords {
  follow: ResourceRef & Follow & { subject: string };
  notification: Pick<NotificationRow, "recipient" | "commentId" | "kind" | "createdAt" | "readAt"> & { seq: number };
}

export const notificationsFeature = {
  tables: [notifications, unreadCounts, unreadCountsByResource, agentInboxes, follows, participants],
  changes: { "notification.created": ["inbox"], "inbox.changed": ["inbox"], "follow.changed": ["inbox"] },
  transfer: {
    // Participants are left out. An import takes them from the comments.
    async *export({ scan }, person) {
      yield* exportRows("follow", scan(follows, only("subject", person)), (row) => {
        const { resourceType, resourceId, subject } = row;
        return { resourceType, resourceId, subject, ...followOf(row) };
      });
      yield* exportRows("notification", scan(notifications, only("recipient", person), ["id"]), (row) => {
        const { id: seq, recipient, commentId, kind, createdAt, readAt } = row;
        return { seq, recipient, commentId, kind, createdAt, readAt };
      });
    },
    importers: (run) => ({
      follow: {
        ownerOf: ({ subject }) => subject,
        deletedWith: (record) => [["follow", followKey(record, record.subject).target, record.subject]],
        add(tx, records) {
          const rows = records.map((record) => ({ ...followKey(record, record.subject), state: record.state }));
          return insertMissing(tx, follows, rows);
        },
      },
      notification: {
        ownerOf: ({ recipient }) => recipient,
        add: (tx, records) => importNotifications(tx, run, records),
      },
    }),
  },
  erase: eraseInbox,
  // By their comments, because the planner can take an index of whole inboxes for a lookup by resource.
  async onPurge(tx, { resourceKey }) {
    const purged = await tx.find(comments, { resourceKey }, { fields: ["id"] });
    if (purged.length > 0) await announceRemovals(tx, { commentId: purged.map(({ id }) => id) });
  },
  onCommentsDeleted: forgetComments,
  prune: null,
} as const satisfies Feature<NotificationRecords>;

async function importNotifications(
  tx: Write,
  run: ImportRun,
  records: NotificationRecords["notification"][],
): Promise<ImportOutcome[]> {
  const ids = [...new Set(records.map(({ commentId }) => commentId))];
  const found = new Map((await tx.getAll(ids.map((id) => comments.byKey({ id })))).map((row) => [row.id, row]));
  const rows = records.map(({ seq: id, recipient, commentId, kind, createdAt, readAt }) => {
    const comment = found.get(commentId);
    if (!comment || comment.erased) return undefined;
    const { resourceKey, resourceType, resourceId, parentId: threadId = commentId } = comment;
    return {
      id,
      eventSeq: id,
      recipient,
      commentId,
      threadId,
      kind,
      createdAt,
      readAt,
      resourceKey,
      resourceType,
      resourceId,
    };
  });
  return insertMissing(tx, notifications, rows, (row) => {
    if (!row.readAt) addUnread(tx, row);
    const id = run.place(tx, { recipient: row.recipient }, row.id);
    return { ...row, id, eventSeq: id };
  });
}
