import { decodeCursor, type MemberQuery, type MemberStore, type Page, pageOf } from "@threadline/application";
import type { Member, ResourceScope } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { type Clause, when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";
import { resourcesWithin } from "../resources/list-resources.ts";
import { createRecordFinder, type MemberRow, toMember } from "./member-row.ts";
import { createMemberUpdater } from "./update-members.ts";

export function createMemberStore(adapter: Adapter): MemberStore {
  const { db } = adapter;
  const find = createRecordFinder(db);
  return {
    deleteTenant: deletesTenantFrom(db, "members"),
    update: createMemberUpdater(adapter, find),
    get: async (workspace, subjects) => (await find({ workspace, subjects })).map((record) => record.member),
    list: (workspace, query) => listMembers(db, workspace, query),
  };
}

async function listMembers(db: Session, workspace: string, query: MemberQuery): Promise<Page<Member>> {
  const [name, subject] = query.cursor === undefined ? ["", ""] : decodeCursor(query.cursor, ["text", "text"]);
  // A term has only letters, digits and emoji, so nothing in it is special to LIKE.
  const patterns = query.terms.map((term) => `% ${term}%`);
  const rows = await db.rawRows(sql<MemberRow & { sort_name: string }>`
    select subject, name, picture, agent, sort_name
    from threadline.members
    where workspace = ${workspace} and sort_name >= '' and (sort_name, subject) > (${name}, ${subject})
      and not exists (
        select from threadline.bars where workspace = ${workspace} and key = threadline.subject_key(subject) and deactivated
      )
      and terms like all (${patterns}::text[])
      ${when(query.scope, (scope) => sql`subject in (${authorsWithin(workspace, scope)})`)}
    order by sort_name, subject
    limit ${query.limit + 1}`);
  return pageOf(rows, query.limit, toMember, (row) => [row.sort_name, row.subject]);
}

function authorsWithin(workspace: string, scope: ResourceScope): Clause {
  return sql`
    select distinct author.subject
    from threadline.resources, lateral (
      select subject from threadline.readers
      where workspace = ${workspace} and resource_key = resources.key and authored > 0
      offset 0
    ) author
    where workspace = ${workspace} and ${resourcesWithin(scope)}`;
}
