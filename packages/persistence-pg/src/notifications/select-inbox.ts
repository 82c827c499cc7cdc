import type { NotificationKind, ResourceScope } from "@threadline/domain";
import { type AliasedExpression, type Expression, sql } from "kysely";
import { COMMENT_COLUMNS, IS_SHORT } from "../comments/comment-row.ts";
import { anyOf, PLANNED_ALONE, withinScope } from "../database/clauses.ts";
import { namedKeys } from "../database/keys.ts";
import { overItems } from "../database/over-items.ts";
import { query } from "../database/query.ts";
import { profilesOf } from "../members/profiles-of.ts";

interface Candidate {
  id: number;
  commentId: string;
  resourceKey: string;
  kind: NotificationKind;
  createdAt: string;
  readAt: string | null;
}

type Given<Value> = Value | Expression<Value>;

interface InboxPage {
  workspace: Given<string>;
  subject: Given<string>;
  before: Given<number>;
  limit: Given<number>;
  scope?: ResourceScope;
  onlyUnread?: boolean;
  /** Leaves the columns of a long comment null. */
  onlyShort?: boolean;
}

/** Pages of many people who see everything. */
export const selectInboxes = overItems({ reader: "text", before: "bigint", size: "integer" }, ({ rows, workspace }) => {
  const inbox = selectInbox({
    workspace,
    subject: sql`wanted.reader`,
    before: sql`wanted.before`,
    limit: sql`wanted.size`,
    onlyShort: true,
  });
  return query
    .selectFrom(rows)
    .crossJoinLateral(inbox.clearOrderBy().modifyEnd(PLANNED_ALONE).as("inbox"))
    .select("wanted.place")
    .selectAll("inbox")
    .orderBy("inbox.notificationId", "desc");
});

/** One statement, so that the count and the list agree. */
export function selectInbox(page: InboxPage) {
  const { workspace, limit } = page;
  const counted = query.selectNoFrom(sql<number>`coalesce(${unreadCount(page)}, 0)`.as("unreadCount"));
  const newest = query.selectFrom(candidates(page)).selectAll().orderBy("id", "desc").limit(limit);
  const comment = query
    .selectFrom("comments")
    .select([...COMMENT_COLUMNS, "resourceType", "resourceId"])
    .select(profilesOf(workspace, sql`array[author::text, extras -> 'mentions' ->> 0]`).as("members"))
    .where("workspace", "=", workspace)
    .where("id", "=", sql<string>`page.comment_id`)
    .$if(page.onlyShort === true, (found) => found.where(IS_SHORT))
    .limit(1);
  const resource = query
    .selectFrom("resources")
    .select(["title", "url"])
    .where("workspace", "=", workspace)
    .where("key", "=", sql<string>`page.resource_key`)
    .limit(1);
  return query
    .selectFrom(counted.modifyEnd(PLANNED_ALONE).as("counted"))
    .leftJoin(newest.as("page"), (join) => join.onTrue())
    .leftJoinLateral(comment.as("comment"), (join) => join.onTrue())
    .leftJoinLateral(resource.as("resource"), (join) => join.onTrue())
    .select(["unreadCount", "page.id as notificationId", "page.kind", "page.createdAt as notifiedAt", "page.readAt"])
    .selectAll(["comment", "resource"])
    .orderBy("page.id", "desc");
}

/** The newest of the unread and the newest of the read, because each has an index of its own. */
function candidates(page: InboxPage): AliasedExpression<Candidate, "candidates"> {
  const { workspace, subject, scope, before, limit, onlyUnread } = page;
  const keys = namedKeys(scope);
  let newest = query
    .selectFrom("notifications")
    .select(["id", "commentId", "resourceKey", "kind", "createdAt", "readAt"])
    .where("workspace", "=", workspace)
    .where("recipient", "=", subject)
    .where("id", "<", before)
    .orderBy("id", "desc")
    .limit(limit);
  // Somebody who may see a few named resources may see few of their notifications, so each resource is looked up.
  if (keys) newest = newest.where("resourceKey", "=", sql<string>`named.key`);
  else if (scope) newest = newest.where(withinScope(scope));

  const unread = newest.where("readAt", "is", null);
  const both = onlyUnread ? unread : sql`(${unread} union all ${newest.where("readAt", "is not", null)})`;
  const ofEach = keys && sql`(select found.* from unnest(${keys}::uuid[]) as named (key), lateral ${both} found)`;
  return sql<Candidate>`${ofEach ?? both}`.as("candidates");
}

function unreadCount({ workspace, subject, scope }: InboxPage): Expression<unknown> {
  const keys = namedKeys(scope);
  const counts = query
    .selectFrom(scope ? "unreadCountsByResource" : "unreadCounts")
    .select(({ fn }) => fn.sum("unread").as("unread"))
    .where("workspace", "=", workspace)
    .where("recipient", "=", subject);
  if (keys) return counts.where(sql`resource_key`, "=", anyOf(keys));
  return scope ? counts.where(withinScope(scope)) : counts;
}
