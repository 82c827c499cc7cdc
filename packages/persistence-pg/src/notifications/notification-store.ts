import {
  decodeCursor,
  groupBy,
  type NotificationStore,
  pageOf,
  type StoredNotification,
} from "@threadline/application";
import type { Member, ResourceRef } from "@threadline/domain";
import type { Adapter } from "../adapter.ts";
import { type CommentColumns, toComment } from "../comments/comment-row.ts";
import { shared } from "../database/shared.ts";
import { countUnread } from "./count-unread.ts";
import { selectInbox, selectInboxes } from "./select-inbox.ts";

interface WantedInbox {
  workspace: string;
  reader: string;
  before: number;
  size: number;
}

export function createNotificationStore({ db, fair }: Adapter): NotificationStore {
  const readTogether = shared(
    db,
    async (wanted: WantedInbox[]) => {
      const byPlace = groupBy(await db.rows(selectInboxes(wanted)), ({ place }) => place);
      return wanted.map((_, place) => byPlace.get(place) ?? []);
    },
    { maxWeight: 1_000, weightOf: ({ size }) => size, maxWeightPerWorkspace: 100 },
  );

  return {
    countUnread: (workspace, viewers) => countUnread(db, workspace, viewers),

    async list({ workspace, subject, scope }, { limit, cursor, unread: onlyUnread }) {
      const [before] = cursor === undefined ? [Number.MAX_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
      const size = limit + 1;
      const short = scope || onlyUnread ? undefined : await readTogether({ workspace, reader: subject, before, size });
      const rows = short?.every(({ notificationId, id }) => notificationId === undefined || id !== undefined)
        ? short
        : await fair.run(workspace, () =>
            db.rows(selectInbox({ workspace, subject, scope, before, limit: size, onlyUnread })),
          );

      const found: StoredNotification[] = [];
      const members = new Map<string, Member>();
      for (const row of rows) {
        const { notificationId: id, kind, notifiedAt: createdAt, readAt, title, url } = row;
        // An empty page has one row, which carries the count alone.
        if (id === undefined || !kind || !createdAt) continue;
        const comment = toComment(workspace, row as ResourceRef, row as CommentColumns);
        found.push({ id, kind, comment, title, url, createdAt, readAt });
        for (const member of row.members ?? []) members.set(member.subject, member);
      }
      const { items, nextCursor } = pageOf(
        found,
        limit,
        (notification) => notification,
        ({ id }) => [id],
      );
      return { items, nextCursor, unreadCount: rows[0]?.unreadCount ?? 0, members };
    },
  };
}
