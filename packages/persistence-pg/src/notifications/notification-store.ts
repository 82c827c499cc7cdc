import type { Inbox, NotificationSelection, NotificationStore } from "@threadline/application";
import { inboxChange } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";
import { deliver, deliveriesOf } from "./deliver.ts";
import { findTies } from "./find-ties.ts";
import { listFollows, saveFollow } from "./follows.ts";
import { inInbox, listNotifications } from "./list-notifications.ts";

export function createNotificationStore({ db, write }: Adapter): NotificationStore {
  return {
    // The notifications themselves go with their comments.
    deleteTenant: deletesTenantFrom(db, "follows", "unread_counts", "unread_counts_by_resource"),
    tiesTo: (workspace, targets) => findTies(db, workspace, targets),
    async deliver(workspace, notifications) {
      for (const batch of deliveriesOf(notifications)) await write(workspace, (tx) => deliver(tx, workspace, batch));
    },
    list: (inbox, query) => listNotifications(db, inbox, query),
    setRead: (inbox, which, read, at) => write(inbox.workspace, (tx) => setRead(tx, inbox, which, read, at)),
    follow: (workspace, target, state, act) => write(workspace, (tx) => saveFollow(tx, workspace, target, state, act)),
    listFollows: (workspace, resource, subject) => listFollows(db, workspace, resource, subject),
  };
}

async function setRead(
  db: WriteSession,
  inbox: Inbox,
  which: NotificationSelection,
  read: boolean,
  at: string,
): Promise<number> {
  const [{ count = 0 } = {}] = await db.rawRows(sql<{ count: number }>`
    with changed as (
      update threadline.notifications set read_at = ${read ? at : null}
      where ${inInbox(inbox)} and ${sql.raw(read ? "read_at is null" : "read_at is not null")}
        and ${"ids" in which ? sql`id = any (${which.ids}::bigint[])` : sql`id <= ${which.upTo}`}
      returning id
    )
    select count(*) from changed`);
  if (count > 0) db.append(inboxChange(inbox.subject, at));
  return count;
}
