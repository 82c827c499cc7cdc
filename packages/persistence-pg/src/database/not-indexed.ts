import { type RawBuilder, sql } from "kysely";

/**
 * No index has this collation, so the planner cannot choose one that starts with the workspace and read the whole
 * workspace through it. Citus still sends the statement to one shard.
 */
export function notIndexed(workspace: string): RawBuilder<string> {
  return sql`${workspace}::text collate "POSIX"`;
}
