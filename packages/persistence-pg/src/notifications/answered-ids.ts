import type { Answer, NotificationStore } from "@threadline/application";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import { overItems } from "../database/over-items.ts";
import { shared } from "../database/shared.ts";
import { UNREAD_BY_THREAD } from "./thread-indexes.ts";

const selectAnswered = overItems(
  { recipient: "text", threadId: "uuid", seq: "bigint", upToId: "bigint", size: "integer" },
  ({ rows, workspace }) => sql<{ place: number; commentId: string }>`
    select place, comment_id from ${rows}, lateral (
      select comment_id from threadline.notifications
      where workspace = ${workspace} and recipient = wanted.recipient and thread_id = wanted.thread_id
        and ${UNREAD_BY_THREAD} and event_seq <= wanted.seq and id <= wanted.up_to_id
      limit wanted.size
    ) found`,
);

/** The feed asks this about every reply, so workspaces share the statement. */
export function answeredIds(db: Database): NotificationStore["answeredIds"] {
  const ask = shared(db, async (wanted: (Answer & { workspace: string; size: number })[]) => {
    const ids = wanted.map((): string[] => []);
    for (const { place, commentId } of await db.rows(selectAnswered(wanted))) ids[place]?.push(commentId);
    return ids;
  });
  return (workspace, answer, size) => ask({ workspace, ...answer, size });
}
