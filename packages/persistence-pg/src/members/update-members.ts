import type { MemberRule, MemberStore } from "@threadline/application";
import type { Member, MemberRecord, MemberUpdate } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { batched, shared } from "../database/batched.ts";
import type { Session } from "../database/database.ts";
import { type FindRecords, lockRecords, memberRowOf } from "./member-row.ts";

/** The same profile, said again by a newer token. */
interface Renewal extends Member {
  workspace: string;
  as_of: number;
}

/** Each new token comes here, and most say what is known already. Those need neither the counter nor a change. */
export function createMemberUpdater({ db, write }: Adapter, find: FindRecords): MemberStore["update"] {
  const renew = shared((renewals: Renewal[]) => renewEach(db, renewals));
  const save = batched(async (workspace, calls: MemberRule[][]) => {
    await write(workspace, (tx) => saveMembers(tx, workspace, calls.flat()));
    return calls.map(() => undefined);
  });

  return async (workspace, rules) => {
    const [rule] = rules;
    if (rule && rules.length === 1) {
      const [known] = await find({ workspace, subjects: [rule.subject] });
      const update = rule.apply(known);
      if (!update) return;
      if (!update.change && (await renew({ workspace, ...update.member, as_of: update.asOf }))) return;
    }
    await save(workspace, rules);
  };
}

/** Says for each whether it took: not if the profile has changed meanwhile, or another writer holds it. */
async function renewEach(db: Session, renewals: Renewal[]): Promise<boolean[]> {
  const given = renewals.map((renewal, place) => ({ place, ...renewal }));
  const rows = await db.rawRows(sql<{ place: number }>`
    with held as (
      select place, as_of, tid
      from json_to_recordset(${JSON.stringify(given)}) as given (
        place integer, workspace text, subject text, name text, picture text, agent boolean, as_of bigint
      ),
      lateral (
        select ctid as tid from threadline.members
        where workspace = given.workspace and subject = given.subject
          and (name, picture, agent) is not distinct from (given.name, given.picture, given.agent)
        for update skip locked
      ) same
    ),
    renewed as (
      update threadline.members set as_of = greatest(members.as_of, newest.as_of)
      from (select tid, max(as_of) as as_of from held group by tid) newest
      where members.ctid = newest.tid
      returning tid
    )
    select place from held join renewed using (tid)`);
  const took = new Set(rows.map((row) => row.place));
  return renewals.map((_, place) => took.has(place));
}

async function saveMembers(db: WriteSession, workspace: string, rules: MemberRule[]): Promise<void> {
  const subjects = rules.map((rule) => rule.subject);
  const updates = applyRules(await lockRecords(db, { workspace, subjects }), rules);
  const latest = new Map(updates.map((update) => [update.member.subject, update]));
  const rows = [...latest.values()].map((record) => ({ workspace, ...memberRowOf(record) }));
  await db.rawRows(sql`
    insert into threadline.members
    select * from json_populate_recordset(null::threadline.members, ${JSON.stringify(rows)})
    on conflict (workspace, subject) do update set
      as_of = excluded.as_of, name = excluded.name, picture = excluded.picture, agent = excluded.agent,
      sort_name = excluded.sort_name, terms = excluded.terms`);
  for (const { change } of updates) if (change) db.append(change);
}

function applyRules(stored: MemberRecord[], rules: MemberRule[]): MemberUpdate[] {
  const records = new Map(stored.map((record) => [record.member.subject, record]));
  return rules.flatMap(({ subject, apply }) => {
    const update = apply(records.get(subject));
    if (update) records.set(subject, update);
    return update ?? [];
  });
}
