import { type CommentSearch, decodeCursor, type Page, pageOf } from "@threadline/application";
import type { Comment, ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import { hasStatus, when, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { namedKeys, resourceKey } from "../database/keys.ts";
import { type CommentRow, commentColumns, resourceColumns, toComment } from "./comment-row.ts";
import { filterTerm } from "./search-terms.ts";

// As in threadline.search_keys.
const STRETCH = 8_192;

type Found = CommentRow & ResourceRef;

/** Looks in the newest stretch of the log, then in ever wider spans before it, until the page is full. */
export async function searchComments(db: Session, workspace: string, search: CommentSearch): Promise<Page<Comment>> {
  const [cursor = Number.POSITIVE_INFINITY] =
    search.cursor === undefined ? [] : decodeCursor(search.cursor, ["integer"]);
  const [counter] = await db.rawRows(
    sql<{ head: number }>`select head from threadline.workspaces where workspace = ${workspace}`,
  );
  const before = Math.min(cursor, (counter?.head ?? 0) + 1);

  const found: Found[] = [];
  let newest = Math.floor(before / STRETCH);
  for (let span = 1; newest >= 0 && found.length <= search.limit; span *= 4) {
    const stretches = Array.from({ length: Math.min(span, newest + 1) }, (_, back) => `${workspace}/${newest - back}`);
    found.push(...(await searchStretches(db, workspace, search, stretches, before)));
    newest -= span;
  }
  return pageOf(
    found,
    search.limit,
    (row) => toComment(workspace, row, row),
    (row) => [row.seq],
  );
}

function searchStretches(
  db: Session,
  workspace: string,
  search: CommentSearch,
  stretches: string[],
  before: number,
): Promise<Found[]> {
  const { resourceType, resourceId, author, mentioned, naming = mentioned, scope } = search;
  const terms = [...search.terms];
  if (author !== undefined) terms.push(filterTerm.author(author));
  if (naming !== undefined) terms.push(filterTerm.naming(naming));
  if (search.status === "resolved") terms.push(filterTerm.resolved);
  if (resourceType && !resourceId) terms.push(filterTerm.type(resourceType));
  if (resourceType && resourceId) terms.push(filterTerm.resource(resourceKey({ resourceType, resourceId })));
  const onlyResources = namedKeys(scope)?.map(filterTerm.resource);

  const keys = sql.raw("threadline.search_keys(workspace, seq, terms, resolved)");
  // "offset 0" keeps the other filters from luring the planner to another index.
  return db.rawRows(sql<Found>`
    select ${commentColumns}, ${resourceColumns}
    from (
      select * from threadline.comments
      where ${keys} && ${stretches}::text[]
        ${when(terms.length > 0 ? terms : undefined, (all) => sql`${keys} @> ${all}::text[]`)}
        ${when(onlyResources, (any) => sql`${keys} && ${any}::text[]`)}
      offset 0
    ) matching
    where workspace = ${workspace} and seq < ${before}
      ${when(resourceType, (type) => sql`resource_type = ${type}`)}
      ${when(resourceId, (id) => sql`resource_id = ${id}`)}
      ${when(author, (subject) => sql`author = ${subject}`)}
      ${when(mentioned, (subject) => sql`(extras -> 'mentions')::jsonb ? ${subject}`)}
      ${when(search.naming, (subject) => sql`strpos(extras::text, ${JSON.stringify(subject)}) > 0`)}
      ${when(search.status, hasStatus)}
      ${when(scope, withinScope)}
    order by seq desc
    limit ${search.limit + 1}`);
}
