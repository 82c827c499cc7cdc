import type { TenantData } from "@threadline/application";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import { deleteInSteps } from "../database/delete-in-steps.ts";

/** A store's deleteTenant, over its tables in order. */
export function deletesTenantFrom(db: Database, ...tables: string[]): TenantData["deleteTenant"] {
  return async (workspace) => {
    for (const table of tables)
      await deleteInSteps(db, sql.table(`threadline.${table}`), sql`workspace = ${workspace}`);
  };
}

/** The largest table has no index that starts with the workspace, so it is reached through the resources. */
export async function deleteComments(db: Database, workspace: string): Promise<void> {
  // The readers first, which leaves the trigger on comments no counts to keep for them.
  await deletesTenantFrom(db, "readers")(workspace);
  const keys = sql`array(select key from threadline.resources where workspace = ${workspace} and comments > 0 limit 1000)`;
  for (let found = true; found; ) {
    await deleteInSteps(db, sql`threadline.comments`, sql`workspace = ${workspace} and resource_key = any (${keys})`);
    found = (await db.rawRows(sql`select where cardinality(${keys}) > 0`)).length > 0;
  }
}
