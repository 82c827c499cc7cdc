import { type Member, type MemberRecord, memberSortName, memberTerms } from "@threadline/domain";
import { sql } from "kysely";
import { batched, shared } from "../database/batched.ts";
import type { Clause } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";

const MAX_SHARED_SUBJECTS = 100;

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

export interface Lookup {
  workspace: string;
  subjects: string[];
}

/** Gives those of the subjects who are members, by subject. */
export type FindRecords = (lookup: Lookup) => Promise<MemberRecord[]>;

export function createRecordFinder(db: Session): FindRecords {
  const select = (lookups: Lookup[]): Promise<MemberRecord[][]> => selectRecords(db, lookups, sql``);
  const findFew = shared(select);
  // One body can hold thousands of possible mentions, which only its own workspace should wait for.
  const findMany = batched((_lane, lookups: Lookup[]) => select(lookups), { maxBatch: 16, maxWaiting: 2_000 });
  return async (lookup) => {
    if (lookup.subjects.length === 0) return [];
    return lookup.subjects.length > MAX_SHARED_SUBJECTS ? findMany(lookup.workspace, lookup) : findFew(lookup);
  };
}

/** The counter alone would not keep a renewal out. */
export async function lockRecords(db: Session, lookup: Lookup): Promise<MemberRecord[]> {
  return (await selectRecords(db, [lookup], sql`for update`)).flat();
}

async function selectRecords(db: Session, lookups: Lookup[], locking: Clause): Promise<MemberRecord[][]> {
  const wanted = lookups.flatMap(({ workspace, subjects }, place) =>
    [...new Set(subjects)].map((subject) => ({ place, workspace, subject })),
  );
  const rows = await db.rawRows(sql<MemberRow & { place: number; as_of: number }>`
    select place, found.*
    from json_to_recordset(${JSON.stringify(wanted)}) as wanted (place integer, workspace text, subject text),
    lateral (
      select subject, name, picture, agent, as_of
      from threadline.members
      where workspace = wanted.workspace and subject = wanted.subject
      limit 1 ${locking}
    ) found
    order by found.subject`);
  const records = lookups.map((): MemberRecord[] => []);
  for (const row of rows) records[row.place]?.push({ member: toMember(row), asOf: row.as_of });
  return records;
}
