import type { Task } from "@threadline/application";
import { type Expression, sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { query } from "../../database/query.ts";
import { liveVersion } from "../mirror-tables.ts";

/** Gives a task for each live item and comment of the repository that the sweep has not marked. */
export async function findUnseen(db: Session, workspace: string, repositoryId: number, mark: number): Promise<Task[]> {
  const items = query
    .selectFrom("githubItems")
    .where("workspace", "=", workspace)
    .where("version", "=", liveVersion(workspace, "items"));

  // Each "offset 0" here keeps a subquery as one index lookup for each outer row.
  const isMarked = (key: string): Expression<boolean> => {
    const marked = query
      .selectFrom("githubDigests")
      .select("key")
      .where("workspace", "=", workspace)
      .where("key", "=", sql.ref<string>(key))
      .where("sweepMark", "=", mark)
      .offset(sql.lit(0));
    return sql`exists ${marked}`;
  };

  const listed = items
    .select([
      "id",
      "seq as number",
      sql<boolean>`${isMarked("githubItems.id")}`.as("isSeen"),
      sql<boolean>`row -> 'fields' ->> 'isPullRequest' = 'true'`.as("isPull"),
      sql<boolean>`row -> 'fields' ->> 'state' = 'open'`.as("isOpen"),
    ])
    .where("parent", "=", String(repositoryId))
    .where("createdAt", "is not", null);

  const earlierKeys = items
    .select(sql<string>`json_array_elements_text(row -> 'fields' -> 'transferredFrom') collate "C"`.as("itemKey"))
    .where("id", "=", sql.ref<string>("keys.itemKey"));

  const comments = query
    .selectFrom("githubComments")
    .select("id")
    .where("workspace", "=", workspace)
    .where("version", "=", liveVersion(workspace, "comments"))
    .where("parent", "=", sql.ref<string>("keys.itemKey"))
    .where("createdAt", "is not", null)
    .where("id", "not like", "review:%")
    .offset(sql.lit(0));

  const withKeys = query
    .withRecursive("listed", () => listed)
    // A comment may name any key that its item has had. One probe of an unseen item covers its comments too.
    .withRecursive("keys(itemKey, number)", (from) =>
      from
        .selectFrom("listed")
        .select([sql<string>`id::text collate "C"`.as("itemKey"), "number"])
        .where("isSeen", "=", true)
        .union(
          from.selectFrom("keys").crossJoinLateral(earlierKeys.as("earlier")).select(["earlier.itemKey", "number"]),
        ),
    );

  const rows = await db.rows(
    withKeys
      .selectFrom("listed")
      .select(["number", sql.lit<string>("item").as("target")])
      .where("isSeen", "=", false)
      .unionAll(({ selectFrom }) =>
        selectFrom("keys")
          .crossJoinLateral(comments.as("comment"))
          .select(["number", "comment.id as target"])
          .where(({ not }) => not(isMarked("comment.id"))),
      )
      // Reviews have no list that a sweep could read, so those of open pull requests are read again instead.
      .unionAll(({ selectFrom }) =>
        selectFrom("listed")
          .select(["number", sql.lit<string>("reviews").as("target")])
          .where("isPull", "=", true)
          .where("isOpen", "=", true),
      ),
  );
  return rows.map(({ number, target }) => ({ repositoryId, number: number as number, target }));
}
