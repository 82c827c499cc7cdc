import { type DiscussedResource, decodeCursor, type Page, pageOf, type ResourceQuery } from "@threadline/application";
import type { ResourceScope } from "@threadline/domain";
import { sql } from "kysely";
import { type Condition, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { namedKeys } from "../database/keys.ts";
import { query } from "../database/query.ts";

export async function listResources(
  db: Session,
  workspace: string,
  { limit, cursor, resourceType, scope }: ResourceQuery,
): Promise<Page<DiscussedResource>> {
  const [at, seq] = cursor === undefined ? ["infinity", 0] : decodeCursor(cursor, ["time", "integer"]);
  let resources = query
    .selectFrom("resources")
    .select(["resourceType", "resourceId", "title", "url", "comments", "unresolved", "lastAt", "lastSeq"])
    .where("workspace", "=", workspace)
    // Spelt out rather than bound, so that a prepared plan can use the partial index.
    .where(sql<boolean>`comments > 0 and (last_at, last_seq) < (${at}, ${seq})`)
    .orderBy("lastAt", "desc")
    .orderBy("lastSeq", "desc")
    .limit(limit + 1);
  if (resourceType !== undefined) resources = resources.where("resourceType", "=", resourceType);
  if (scope) resources = resources.where(resourcesWithin(scope));
  return pageOf(
    await db.rows(resources, { replan: scope !== undefined }),
    limit,
    ({ lastAt, lastSeq: _, ...resource }) => ({ ...resource, lastActivityAt: lastAt }),
    ({ lastAt = "", lastSeq = 0 }) => [lastAt, lastSeq],
  );
}

/** A scope without prefixes names its resources, so their keys can be looked up. */
export function resourcesWithin(scope: ResourceScope): Condition {
  const keys = namedKeys(scope);
  return keys ? sql`key = any (${keys}::uuid[])` : withinScope(scope);
}
