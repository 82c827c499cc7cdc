import { sql } from "kysely";
import type { Condition } from "../database/clauses.ts";

/** The largest tables have no index that starts with the workspace, so all its rows are reached through its resources. */
export function throughResources(workspace: string): Condition {
  return sql`resource_key in (select key from threadline.resources where workspace = ${workspace})`;
}
