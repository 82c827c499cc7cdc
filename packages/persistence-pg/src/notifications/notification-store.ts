import {
  decodeCursor,
  type InboxQuery,
  type NotificationStore,
  pageOf,
  type StoredNotification,
} from "@threadline/application";
import type { NotificationKind, ResourceRef, Viewer } from "@threadline/domain";
import { type AliasedExpression, type Expression, sql } from "kysely";
import { COMMENT_COLUMNS, type CommentColumns, toComment } from "../comments/comment-row.ts";
import { anyOf, PLANNED_ALONE, withinScope } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { namedKeys } from "../database/keys.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { countUnread } from "./count-unread.ts";

interface Candidate {
  id: number;
  commentId: string;
  resourceKey: string;
  kind: NotificationKind;
  createdAt: string;
  readAt: string | null;
}

interface InboxPage extends Omit<Viewer, "role"> {
  before: number;
  limit: number;
}

export function createNotificationStore(db: Session): NotificationStore {
  return {
    countUnread: (workspace, viewers) => countUnread(db, workspace, viewers),

    async list({ workspace, subject, scope }: Viewer, { limit, cursor, unread = false }: InboxQuery) {
      const [before] = cursor === undefined ? [Number.MAX_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
      const page = { workspace, subject, scope, before, limit: limit + 1 };
      const rows = await db.rows(scope || unread ? selectInbox(page, unread) : selectWholeInbox(page));
      // An empty page has one row, which carries the count alone.
      const found = rows.flatMap(({ notificationId: id, kind, notifiedAt: createdAt, readAt, title, url, ...row }) => {
        if (id === undefined || !kind || !createdAt) return [];
        const comment = toComment(workspace, row as ResourceRef, row as CommentColumns);
        return { id, kind, comment, title, url, createdAt, readAt } satisfies StoredNotification;
      });
      const listed = pageOf(
        found,
        limit,
        (notification) => notification,
        ({ id }) => [id],
      );
      return { ...listed, unreadCount: rows[0]?.unreadCount ?? 0 };
    },
  };
}

const selectWholeInbox = prepared(({ workspace, subject, before, limit }: InboxPage) =>
  selectInbox({ workspace, subject, before, limit, scope: undefined }, false),
);

/** One statement, so that the count and the list agree. */
function selectInbox(page: InboxPage, onlyUnread: boolean) {
  const { workspace, limit } = page;
  const counted = query.selectNoFrom(sql<number>`coalesce(${unreadCount(page)}, 0)`.as("unreadCount"));
  const newest = query.selectFrom(candidates(page, onlyUnread)).selectAll().orderBy("id", "desc").limit(limit);
  const comment = query
    .selectFrom("comments")
    .select([...COMMENT_COLUMNS, "resourceType", "resourceId"])
    .where("workspace", "=", workspace)
    .where("id", "=", sql<string>`page.comment_id`)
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
function candidates(page: InboxPage, onlyUnread: boolean): AliasedExpression<Candidate, "candidates"> {
  const { workspace, subject, scope, before, limit } = page;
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
