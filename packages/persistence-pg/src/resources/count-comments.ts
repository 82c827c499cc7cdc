import { type CommentCount, resourceKeyOf } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";

const selectCounts = prepared(({ workspace, keys, reader }: { workspace: string; keys: string; reader?: string }) => {
  const wanted = sql<{ key: string; place: number }>`unnest(${keys}::uuid[]) with ordinality`;
  const resource = query
    .selectFrom("resources")
    .select(["comments", "unresolved", "lastAt"])
    .where("workspace", "=", workspace)
    .where("key", "=", sql<string>`wanted.key`)
    .limit(1);
  const seen = query
    .selectFrom("readers")
    .select(sql<number>`authored + read`.as("seen"))
    .where("workspace", "=", workspace)
    .where("resourceKey", "=", sql<string>`wanted.key`)
    .where("subject", "=", reader as string);
  return query
    .selectFrom(wanted.as<"wanted">(sql`wanted (key, place)`))
    .leftJoinLateral(resource.as("resource"), (join) => join.onTrue())
    .select(["comments", "unresolved", "lastAt", seen.as("seen")])
    .orderBy("place");
});

export async function countComments(
  db: Session,
  workspace: string,
  resources: ResourceRef[],
  reader?: string,
): Promise<CommentCount[]> {
  const rows = await db.rows(selectCounts({ workspace, keys: `{${resources.map(resourceKeyOf)}}`, reader }));
  return resources.map(({ resourceId }, index) => {
    const { comments = 0, unresolved = 0, lastAt, seen = 0 } = rows[index] ?? {};
    const unread = reader === undefined ? undefined : comments - seen;
    return { resourceId, comments, unresolved, lastActivityAt: lastAt, unread };
  });
}
