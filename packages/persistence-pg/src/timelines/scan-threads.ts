import { type Placed, resourceKeyOf, type Scan, type StoredThread } from "@threadline/application";
import type { ThreadFilter } from "@threadline/domain";
import { type Comment, comparePositions, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import { fitting } from "../anchors/thread-conditions.ts";
import { COMMENT_COLUMNS, toPlacedComment } from "../comments/comment-row.ts";
import { inBothDirections, type ScanStart, scanning, startOf } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";

interface Parameters extends ScanStart {
  workspace: string;
  resourceKey: string;
  repliesEach: number;
}

function selectThreads(direction: Scan["direction"], parameters: Parameters, filter: ThreadFilter = {}) {
  const { workspace, resourceKey, repliesEach } = parameters;
  const replyCount = query
    .selectFrom("replyCounts")
    .select("replies")
    .where("workspace", "=", workspace)
    .where("rootId", "=", sql<string>`comments.id`);
  const roots = query
    .selectFrom("comments")
    .select([...COMMENT_COLUMNS, replyCount.as("replies")])
    .where("workspace", "=", workspace)
    .where(fitting(resourceKey, filter, true))
    .modifyEnd(scanning(direction, parameters));
  const lastReplies = query
    .selectFrom("comments")
    .select([...COMMENT_COLUMNS, sql<number | null>`null::integer`.as("replies")])
    .where("workspace", "=", workspace)
    .where("parentId", "=", sql<string>`roots.id`)
    .orderBy("createdAt", "desc")
    .orderBy("seq", "desc")
    .limit(repliesEach);
  return query
    .with("roots", () => roots)
    .selectFrom("roots")
    .selectAll()
    .unionAll((eb) =>
      eb
        .selectFrom("roots")
        .crossJoinLateral(lastReplies.as("reply"))
        .selectAll("reply")
        .where("roots.replies", ">", 0),
    );
}

const selectAllThreads = inBothDirections((direction) =>
  prepared((parameters: Parameters) => selectThreads(direction, parameters)),
);

export async function scanThreads(
  db: Session,
  workspace: string,
  resource: ResourceRef,
  scan: Scan,
  repliesEach: number,
  filter?: ThreadFilter,
): Promise<Placed<StoredThread>[]> {
  const parameters = { workspace, resourceKey: resourceKeyOf(resource), repliesEach, ...startOf(scan) };
  const rows = await (filter
    ? db.rows(selectThreads(scan.direction, parameters, filter), { replan: true })
    : db.rows(selectAllThreads[scan.direction](parameters)));

  const replyCounts = new Map(rows.map(({ id, replies }) => [id, replies]));
  const comments = rows.map((row) => toPlacedComment(workspace, resource, row));
  const threads = threadsOf(comments, repliesEach);
  for (const { item } of threads) item.replyCount = replyCounts.get(item.comment.id) ?? 0;
  return scan.direction === "forward" ? threads : threads.reverse();
}

/** Oldest first. Each counts the replies that are among these comments. */
export function threadsOf(comments: Placed<Comment>[], repliesEach: number): Placed<StoredThread>[] {
  const inOrder = comments.toSorted(comparePositions);
  const threads = new Map<string, Placed<StoredThread>>();
  for (const { at, seq, item: comment } of inOrder) {
    if (!comment.parentId) threads.set(comment.id, { at, seq, item: { comment, replyCount: 0, lastReplies: [] } });
  }
  for (const reply of inOrder) {
    const thread = reply.item.parentId && threads.get(reply.item.parentId)?.item;
    if (!thread) continue;
    thread.replyCount += 1;
    thread.lastReplies.push(reply);
    if (thread.replyCount > repliesEach) thread.lastReplies.shift();
  }
  return [...threads.values()];
}
