import type { CommentSearch } from "@threadline/application";
import { ResourceAccessPolicy, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import { isVisibleTo } from "../access/visibility.ts";
import { COMMENT_COLUMNS, type CommentColumns } from "../comments/comment-row.ts";
import { type Condition, hasStatus, PLANNED_ALONE } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import type { Candidates } from "./candidates.ts";
import { matchesQuery } from "./conditions.ts";

export type Found = CommentColumns & ResourceRef;

/** The newest of the candidates before a place in the log that pass every check, and one more than a page. */
export function searchAmong(
  db: Session,
  search: CommentSearch,
  candidates: Candidates,
  before: number,
  matches: Condition = matchesQuery(search.query),
): Promise<Found[]> {
  const { resourceType, resourceId, author, mentioned, status, viewer } = search;
  // Two values may share a term, so the real columns are checked too.
  let found = query
    .selectFrom(candidates.modifyEnd(PLANNED_ALONE).as("candidates"))
    .select([...COMMENT_COLUMNS, "resourceType", "resourceId", "resourceKey"])
    .where("seq", "<", before)
    .where(matches);
  if (resourceType !== undefined) found = found.where("resourceType", "=", resourceType);
  if (resourceId !== undefined) found = found.where("resourceId", "=", resourceId);
  if (author !== undefined) found = found.where("author", "=", author);
  if (mentioned !== undefined) found = found.where(sql`(extras -> 'mentions')::jsonb`, "?", mentioned);
  if (mentioned !== undefined && viewer && ResourceAccessPolicy.isRestricted(viewer)) {
    const isHidden = sql`author = ${viewer.subject} and (extras -> 'hiddenMentions')::jsonb ? ${mentioned}`;
    found = found.where(sql<boolean>`(${isHidden}) is not true`);
  }
  if (status) found = found.where(hasStatus(status));
  const newest = found.orderBy("seq", "desc");
  if (!viewer || ResourceAccessPolicy.seesEverything(viewer)) return db.rows(newest.limit(search.limit + 1));
  // Sorted first, so that no more lists are looked up than it takes to fill the page.
  const sorted = query.selectFrom(newest.modifyEnd(PLANNED_ALONE).as("sorted")).selectAll();
  return db.rows(sorted.where(isVisibleTo(viewer, sql`sorted.resource_key`)).limit(search.limit + 1));
}
