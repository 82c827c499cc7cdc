import { hashKey } from "@threadline/application";
import type { ThreadFilter } from "@threadline/domain";
import { sql } from "kysely";
import { type Condition, hasStatus } from "../database/clauses.ts";

/** A hash, because an index row has no room for the longest id. An anchor without an id has that of no text. */
export function anchorColumn(id = ""): string {
  return hashKey(id);
}

/** As fitsFilter, for the table of comments. Nothing if all fit. */
export function fitting({ status, isAnchored, anchorId, metadata = {} }: ThreadFilter): Condition | undefined {
  const conditions: Condition[] = [];
  if (status) conditions.push(hasStatus(status));
  if (isAnchored) conditions.push(sql`anchor_key is not null`);
  if (anchorId !== undefined) conditions.push(sql`anchor_key = ${anchorColumn(anchorId)}`);
  if (Object.keys(metadata).length > 0) conditions.push(sql`metadata @> ${JSON.stringify(metadata)}`);
  return conditions.length > 0 ? sql`${sql.join(conditions, sql` and `)}` : undefined;
}
