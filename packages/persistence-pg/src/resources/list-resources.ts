import { type DiscussedResource, decodeCursor, type Page, pageOf, type ResourceQuery } from "@threadline/application";
import type { ResourceRef, ResourceScope } from "@threadline/domain";
import { sql } from "kysely";
import { resourceColumns } from "../comments/comment-row.ts";
import { type Clause, when, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { namedKeys } from "../database/keys.ts";

interface ResourceRow extends ResourceRef {
  title: string | null;
  url: string | null;
  comments: number;
  unresolved: number;
  last_at: string;
  last_seq: number;
}

export async function listResources(
  db: Session,
  workspace: string,
  { limit, cursor, resourceType, scope }: ResourceQuery,
): Promise<Page<DiscussedResource>> {
  const [at, seq] = cursor === undefined ? ["infinity", 0] : decodeCursor(cursor, ["time", "integer"]);
  const rows = await db.rawRows(
    sql<ResourceRow>`
      select ${resourceColumns}, title, url, comments, unresolved, last_at, last_seq
      from threadline.resources
      where workspace = ${workspace} and comments > 0 and (last_at, last_seq) < (${at}, ${seq})
        ${when(resourceType, (type) => sql`resource_type = ${type}`)}
        ${when(scope, resourcesWithin)}
      order by last_at desc, last_seq desc
      limit ${limit + 1}`,
    { replan: scope !== undefined },
  );
  return pageOf(rows, limit, toResource, (row) => [row.last_at, row.last_seq]);
}

/** A scope without prefixes names its resources, so their keys can be looked up. */
export function resourcesWithin(scope: ResourceScope): Clause {
  const keys = namedKeys(scope);
  return keys ? sql`key = any (${keys}::uuid[])` : withinScope(scope);
}

function toResource({ title, url, last_at, last_seq: _, ...rest }: ResourceRow): DiscussedResource {
  return { ...rest, title: title ?? undefined, url: url ?? undefined, lastActivityAt: last_at };
}
