import type { Output } from "@threadline/contracts";
import type { Pool } from "pg";
import { overHttp } from "../../support/transports.ts";

/** `lease` is null while no server, living or dead, holds the workspace's feed. */
export async function feedState(pool: Pool, workspace: string): Promise<{ behind: number; lease: string | null }> {
  const { rows } = await pool.query(
    `select (head - position)::integer as behind, lease
     from threadline.workspaces join threadline.consumer_cursors using (workspace)
     where workspace = $1 and consumer = 'feed'`,
    [workspace],
  );
  return rows[0];
}

export async function wholeInbox(url: string, workspace: string, subject: string) {
  const reader = await overHttp(url, { workspace, sub: subject });
  let page = await reader.listNotifications({ limit: 200 });
  const notifications: Output<"listNotifications">["notifications"] = [...page.notifications];
  while (page.nextCursor) {
    page = await reader.listNotifications({ limit: 200, cursor: page.nextCursor });
    notifications.push(...page.notifications);
  }
  return { notifications, unreadCount: page.unreadCount as number };
}

/** How many notifications the log has announced to streams and webhooks. */
export async function announcedCount(pool: Pool, workspace: string): Promise<number> {
  const { rows } = await pool.query(
    "select count(*)::integer from threadline.changes where workspace = $1 and kind = 'notification.created'",
    [workspace],
  );
  return rows[0].count;
}
