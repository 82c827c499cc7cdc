import type { MemberRule } from "@threadline/application";
import type { MemberUpdate } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { Session } from "../database/database.ts";
import { getRecords, memberRowOf } from "./member-row.ts";

export async function updateMembers({ db, write }: Adapter, workspace: string, rules: MemberRule[]): Promise<void> {
  // Most tokens say what is known already, and finding that out needs no lock.
  if ((await applyRules(db, workspace, rules)).length === 0) return;

  await write(workspace, async (tx) => {
    const updates = await applyRules(tx, workspace, rules);
    const latest = new Map(updates.map((update) => [update.member.subject, update]));
    const rows = [...latest.values()].map((record) => ({ workspace, ...memberRowOf(record) }));
    await tx.rows(sql`
      insert into threadline.members
      select * from json_populate_recordset(null::threadline.members, ${JSON.stringify(rows)})
      on conflict (workspace, subject) do update set
        as_of = excluded.as_of, name = excluded.name, picture = excluded.picture, agent = excluded.agent,
        sort_name = excluded.sort_name, terms = excluded.terms`);
    for (const { change } of updates) if (change) tx.append(change);
  });
}

async function applyRules(db: Session, workspace: string, rules: MemberRule[]): Promise<MemberUpdate[]> {
  const stored = await getRecords(db, workspace, [...new Set(rules.map((rule) => rule.subject))]);
  const records = new Map(stored.map((record) => [record.member.subject, record]));
  return rules.flatMap(({ subject, apply }) => {
    const update = apply(records.get(subject));
    if (update) records.set(subject, update);
    return update ?? [];
  });
}
