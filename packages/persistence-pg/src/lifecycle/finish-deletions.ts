import { type Context, deleteWorkspace } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";

/** Finishes the deletions that a crash cut short. */
export async function finishDeletions(db: Session, context: Context): Promise<void> {
  const unfinished = await db.rawRows(sql<{ workspace: string }>`
    select workspace from threadline.workspaces where deleted_at is not null and not emptied`);
  for (const tombstone of unfinished) await deleteWorkspace(context, tombstone);
}
