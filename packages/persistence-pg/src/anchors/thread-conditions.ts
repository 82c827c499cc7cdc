import { hashKey } from "@threadline/application";
import type { ThreadFilter } from "@threadline/domain";
import { sql } from "kysely";
import { type Condition, hasStatus } from "../database/clauses.ts";

/** With a hash, because an index row has no room for the longest id. */
export function anchorColumn(resourceKey: string, id = ""): string {
  return resourceKey + hashKey(id);
}

/** The comments of a resource that pass `fitsFilter`. With `onlyRoots`, no replies. */
export function fitting(resourceKey: string, filter: ThreadFilter, onlyRoots = false): Condition {
  const { status, isAnchored, anchorId, metadata = {} } = filter;
  const conditions: Condition[] = [];
  if (isAnchored || anchorId !== undefined) {
    conditions.push(
      anchorId === undefined
        ? sql`anchor_key is not null and left(anchor_key, 36) = ${resourceKey}`
        : sql`anchor_key = ${anchorColumn(resourceKey, anchorId)}`,
    );
    // Spelt so that no partial index fits it.
    if (status) conditions.push(sql`resolved::integer = ${Number(status === "resolved")}`);
  } else {
    conditions.push(sql`resource_key = ${resourceKey}`);
    if (onlyRoots) conditions.push(sql`parent_id is null`);
    if (status) conditions.push(hasStatus(status));
  }
  if (Object.keys(metadata).length > 0) conditions.push(sql`metadata @> ${JSON.stringify(metadata)}`);
  return sql`${sql.join(conditions, sql` and `)}`;
}
