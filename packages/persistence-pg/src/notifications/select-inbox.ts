import { type Expression, type RawBuilder, sql } from "kysely";
import { isVisibleTo } from "../access/visibility.ts";
import { COMMENT_COLUMNS, IS_SHORT } from "../comments/comment-row.ts";
import { anyOf, PLANNED_ALONE } from "../database/clauses.ts";
import { query } from "../database/query.ts";
import { profilesOf } from "../members/profiles-of.ts";
import { type Candidate, candidates, type InboxPage } from "./inbox-page.ts";

// Well over what a notification shows, even if much of it is spaces.
const QUOTE_START = 500;

/** The notifications that a page lists, and what it says of each besides. */
export interface Listing {
  rows(page: InboxPage): RawBuilder<Candidate>;
  /** The column of the rows that puts them in order. */
  order: string;
  extraColumns: string[];
}

export const EACH_NOTIFICATION: Listing = {
  rows: (page) => sql`${query.selectFrom(candidates(page)).selectAll().orderBy("id", "desc").limit(page.limit)}`,
  order: "id",
  extraColumns: [],
};

/** One statement, so that the count and the list agree. */
export function selectInbox(
  listing: Listing,
  page: InboxPage,
  count: Expression<unknown> = sql`coalesce(${unreadCount(page)}, 0)`,
) {
  const { workspace } = page;
  const counted = query.selectNoFrom(sql<number | null>`${count}`.as("unreadCount"));
  const comment = query
    .selectFrom("comments")
    .select([...COMMENT_COLUMNS, "resourceType", "resourceId"])
    .select(profilesOf(workspace, sql`array[author::text, extras -> 'mentions' ->> 0]`).as("members"))
    .where("workspace", "=", workspace)
    .where("id", "=", sql<string>`page.comment_id`)
    .$if(page.onlyShort === true, (found) => found.where(IS_SHORT))
    .limit(1);
  const quote = query
    .selectFrom("comments")
    .select(sql<string>`left(extras -> 'anchor' ->> 'quote', ${sql.lit(QUOTE_START)})`.as("quote"))
    .where("workspace", "=", workspace)
    .where("id", "=", sql<string>`comment.parent_id`)
    .limit(1);
  const resource = query
    .selectFrom("resources")
    .select(["title", "url"])
    .where("workspace", "=", workspace)
    .where("key", "=", sql<string>`page.resource_key`)
    .limit(1);
  return query
    .selectFrom(counted.modifyEnd(PLANNED_ALONE).as("counted"))
    .leftJoin(listing.rows(page).as("page"), (join) => join.onTrue())
    .leftJoinLateral(comment.as("comment"), (join) => join.onTrue())
    .leftJoinLateral(resource.as("resource"), (join) => join.onTrue())
    .select(["unreadCount", "page.id as notificationId", "page.kind", "page.createdAt as notifiedAt", "page.readAt"])
    .select(sql.ref<number | null>(`page.${listing.order}`).as("latestId"))
    .select(listing.extraColumns.map((column) => `page.${column}`) as never[])
    .select(sql<string | null>`case when comment.parent_id is not null then ${quote} end`.as("rootQuote"))
    .selectAll(["comment", "resource"])
    .orderBy("latestId", "desc");
}

function unreadCount({ workspace, subject, viewer, keys }: InboxPage): Expression<unknown> {
  let counts = query
    .selectFrom(viewer ? "unreadCountsByResource" : "unreadCounts")
    .select(({ fn }) => fn.sum("unread").as("unread"))
    .where("workspace", "=", workspace)
    .where("recipient", "=", subject);
  if (keys) counts = counts.where(sql`resource_key`, "=", anyOf(keys));
  return viewer ? counts.where(isVisibleTo(viewer, sql`unread_counts_by_resource.resource_key`)) : counts;
}
