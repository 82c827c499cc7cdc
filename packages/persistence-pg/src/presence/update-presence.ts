import { groupBy, isNews, markOf, type PresenceUpdate } from "@threadline/application";
import type { PresenceEntry } from "@threadline/domain";
import { sql } from "kysely";
import type { Database } from "../database/database.ts";
import { overItems } from "../database/over-items.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import type { Row } from "../database/read-rows.ts";
import type { OfWorkspace } from "../database/shared.ts";
import { ENTRY_COLUMNS, entryOf } from "./presence-row.ts";

export interface Update extends OfWorkspace {
  subject: string;
  decide: PresenceUpdate;
}

type Stored = PresenceEntry & OfWorkspace;

// The first person always gets a row, to say what time it is.
const selectOwn = overItems(
  { subject: "text" },
  ({ rows, workspace }) => sql<PresenceEntry & { place: number; now: string }>`
    select place, now()::timestamptz(3) as now, own.*
    from ${rows}
    left join lateral (
      select ${ENTRY_COLUMNS} from threadline.presence
      where subject = wanted.subject and workspace = ${workspace} collate "POSIX" and expires_at > now()
      offset 0
    ) own on true
    where place = 0 or own.subject is not null`,
);

const deleteEntries = overItems(
  { subject: "text", resourceKey: "uuid", tabId: "text" },
  ({ rows, workspace }) => sql`
    delete from threadline.presence using ${rows}
    where presence.workspace = ${workspace}
      and (presence.subject, presence.resource_key, presence.tab_id) = (wanted.subject, wanted.resource_key, wanted.tab_id)`,
);

const OR_REPLACE = sql`
  on conflict (subject, workspace, resource_key, tab_id) do update set
    state = excluded.state, thread_id = excluded.thread_id, text = excluded.text, token = excluded.token,
    mark = excluded.mark, set_at = excluded.set_at, expires_at = excluded.expires_at`;

// What a crash loses is back with the next heartbeat, so the commit waits for no disk.
const putTogether = prepared(
  ({ json }: { json: string }) => sql`
    with stored as (
      insert into threadline.presence (workspace, mark, ${ENTRY_COLUMNS})
      select * from json_to_recordset(${json}) as given (
        workspace text, mark bigint, "resourceKey" uuid, subject text, "tabId" text, state text, "threadId" uuid,
        text text, "setAt" timestamptz, "expiresAt" timestamptz, token jsonb
      )
      ${OR_REPLACE}
    )
    select set_config('synchronous_commit', 'off', true)`,
);

/** Reads in one statement, decides in order, and writes in another. Gives its time, and the workspaces that have news. */
export async function updatePresence(db: Database, updates: Update[]): Promise<{ now: string; changed: Set<string> }> {
  const byPerson = [...groupBy(updates, ({ workspace, subject }) => `${workspace}\0${subject}`).values()];
  const people = byPerson.map(([first]) => first as Update);
  const rows = await db.rows(selectOwn(people));
  const { now } = rows[0] as Row<{ now: string }>;
  const found = groupBy(
    rows.filter(({ subject }) => subject !== undefined),
    ({ place }) => place,
  );

  const puts: Stored[] = [];
  const deletions: Stored[] = [];
  const changed = new Set<string>();
  for (const [place, { workspace }] of people.entries()) {
    const before = found.get(place)?.map(entryOf) ?? [];
    const after = (byPerson[place] as Update[]).reduce((own, { decide }) => decide(own, now), before);
    const kept = new Set(after.map(keyOf));
    for (const entry of after) if (!before.includes(entry)) puts.push({ ...entry, workspace });
    for (const entry of before) if (!kept.has(keyOf(entry))) deletions.push({ ...entry, workspace });
    if (isNews(before, after)) changed.add(workspace);
  }
  if (puts.length > 0) await put(db, inLockOrder(puts));
  if (deletions.length > 0) await db.rows(deleteEntries(inLockOrder(deletions)));
  return { now, changed };
}

async function put(db: Database, entries: Stored[]): Promise<void> {
  const marked = entries.map((entry) => ({ ...entry, mark: markOf(entry) }));
  if (await db.isDistributed()) {
    // Citus finds the shard of listed values. A workspace may have no counter yet to take it from.
    const values = marked.map((entry) => ({ ...entry, token: JSON.stringify(entry.token) }));
    await db.rows(query.insertInto("presence").values(values).modifyEnd(OR_REPLACE), { replan: true });
  } else {
    await db.rows(putTogether({ json: JSON.stringify(marked) }));
  }
}

/** So that two servers' statements cannot each wait for the other. */
function inLockOrder(entries: Stored[]): Stored[] {
  return entries.sort((a, b) => (a.workspace + keyOf(a) < b.workspace + keyOf(b) ? -1 : 1));
}

function keyOf({ subject, resourceKey, tabId }: PresenceEntry): string {
  return `\0${subject}\0${resourceKey}${tabId}`;
}
