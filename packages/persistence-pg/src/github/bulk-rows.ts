import { type AliasedRawBuilder, type SelectQueryBuilder, sql } from "kysely";
import { query, type Tables } from "../database/query.ts";

type Given<Row> = AliasedRawBuilder<Row, "given">;

/** Reads a JSON array of objects as the table `given`. Each key must be one lower-case word, as it names a column. */
export function jsonRows<Key extends string>(json: string, types: Record<Key, string>): Given<Record<Key, unknown>> {
  const columns = Object.entries<string>(types).map(([key, type]) => sql`${sql.id(key)} ${sql.raw(type)}`);
  return sql<Record<Key, unknown>>`json_to_recordset(${json})`.as<"given">(sql`given (${sql.join(columns)})`);
}

/** Starts the select of a bulk insert. Citus runs it on one shard only if the workspace comes from a table's row. */
export function withWorkspace<Row>(
  workspace: string,
  given: Given<Row>,
): SelectQueryBuilder<{ mirror: Tables["githubMirrors"]; given: Row }, "mirror" | "given", { workspace: string }> {
  return query
    .selectFrom("githubMirrors as mirror")
    .where("mirror.workspace", "=", workspace)
    .select("mirror.workspace")
    .crossJoin(given);
}
