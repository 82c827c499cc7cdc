import { decodeCursor, type MemberQuery, type MemberStore, type Page, pageOf } from "@threadline/application";
import type { Member, ResourceScope } from "@threadline/domain";
import { type Expression, sql } from "kysely";
import { PLANNED_ALONE } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import { resourcesWithin } from "../resources/list-resources.ts";

export function createMemberStore(db: Session): MemberStore {
  return { list: (workspace, request) => listMembers(db, workspace, request) };
}

async function listMembers(
  db: Session,
  workspace: string,
  { cursor, terms, scope, limit }: MemberQuery,
): Promise<Page<Member>> {
  const [name, subject] = cursor === undefined ? ["", ""] : decodeCursor(cursor, ["text", "text"]);
  // A term has only letters, digits and emoji, so nothing in it is special to LIKE.
  const patterns = terms.map((term) => `% ${term}%`);
  const deactivation = query
    .selectFrom("memberStatuses")
    .select("key")
    .where("workspace", "=", workspace)
    .where("key", "=", sql<string>`threadline.subject_key(subject)`)
    .where("deactivated", "=", true);
  let members = query
    .selectFrom("members")
    .select(["subject", "name", "picture", "agent", "sortName"])
    .where("workspace", "=", workspace)
    // The first half lets the planner use the partial index.
    .where(sql<boolean>`sort_name >= '' and (sort_name, subject) > (${name}, ${subject})`)
    .where(sql<boolean>`terms like all (${patterns}::text[])`)
    .where(({ not, exists }) => not(exists(deactivation)));
  if (scope) members = members.where("subject", "in", authorsWithin(workspace, scope));
  return pageOf(
    await db.rows(
      members
        .orderBy("sortName")
        .orderBy("subject")
        .limit(limit + 1),
    ),
    limit,
    ({ sortName: _, agent, ...member }) => ({ ...member, agent: agent || undefined }),
    (row) => [row.sortName, row.subject],
  );
}

function authorsWithin(workspace: string, scope: ResourceScope): Expression<string> {
  const authors = query
    .selectFrom("readers")
    .select("subject")
    .where("workspace", "=", workspace)
    .where("resourceKey", "=", sql<string>`resources.key`)
    .where("authored", ">", 0)
    .modifyEnd(PLANNED_ALONE);
  return query
    .selectFrom("resources")
    .crossJoinLateral(authors.as("author"))
    .select("author.subject")
    .distinct()
    .where("workspace", "=", workspace)
    .where(resourcesWithin(scope))
    .$asScalar();
}
