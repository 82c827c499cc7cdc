import { type Context, retryGitHubDelivery } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";

/** GitHub never redelivers by itself, so we try again what we stored but could not apply. */
export async function retryDueDeliveries(db: Session, context: Context): Promise<void> {
  const due = await db.rawRows(sql<{ workspace: string; id: string }>`
    update threadline.github_events set retry_at = now() + interval '1 minute'
    where (workspace, seq) in (
      select workspace, seq from threadline.github_events where retry_at <= now()
      order by retry_at limit 100 for update skip locked
    )
    returning workspace, delivery_id as id`);
  for (const delivery of due) await retryGitHubDelivery(context, delivery, delivery);
}
