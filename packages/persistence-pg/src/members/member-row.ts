import { type Member, type MemberRecord, memberSortName, memberTerms } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";

export interface MemberRow {
  subject: string;
  name: string | null;
  picture: string | null;
  agent: true | null;
}

export function toMember({ subject, name, picture, agent }: MemberRow): Member {
  return { subject, name: name ?? undefined, picture: picture ?? undefined, agent: agent ?? undefined };
}

export function memberRowOf({ member, asOf }: MemberRecord): object {
  return { ...member, as_of: asOf, sort_name: memberSortName(member), terms: ` ${memberTerms(member).join(" ")}` };
}

export async function getRecords(db: Session, workspace: string, subjects: string[]): Promise<MemberRecord[]> {
  if (subjects.length === 0) return [];
  const rows = await db.rows(sql<MemberRow & { as_of: number }>`
    select found.*
    from unnest(${subjects}::text[]) as wanted (subject),
    lateral (
      select subject, name, picture, agent, as_of
      from threadline.members
      where workspace = ${workspace} and subject = wanted.subject
      limit 1
    ) found
    order by subject`);
  return rows.map((row) => ({ member: toMember(row), asOf: row.as_of }));
}
