import type { PlainType, Records } from "@threadline/application";
import { type ResourceRef, readChange } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceKey } from "../database/keys.ts";
import { barsChanged } from "../lifecycle/lifecycle-store.ts";
import { memberRowOf } from "../members/member-row.ts";
import { moveMarker } from "../resources/mark-read.ts";

export interface Insertion {
  db: WriteSession;
  workspace: string;
  at: string;
  /** Gives a record its place in this workspace's log. */
  place(record: { seq?: number; recipient?: string } & Partial<ResourceRef>): number;
}

type Inserter<Type extends PlainType> = (insertion: Insertion, records: Records[Type][]) => Promise<number>;

function resourceFields(resource: ResourceRef): { resource_key: string; resource_type: string; resource_id: string } {
  return {
    resource_key: resourceKey(resource),
    resource_type: resource.resourceType,
    resource_id: resource.resourceId,
  };
}

/** Takes rows with the table's own column names, and leaves alone those that are there. */
async function insertNew({ db, workspace }: Insertion, name: string, rows: object[]): Promise<number> {
  const table = sql.table(`threadline.${name}`);
  const given = JSON.stringify(rows.map((row) => ({ workspace, ...row })));
  const added = await db.rawRows(sql`
    insert into ${table} select * from json_populate_recordset(null::${table}, ${given})
    on conflict do nothing
    returning 1`);
  return added.length;
}

export const INSERTERS: { [Type in PlainType]: Inserter<Type> } = {
  async bar(insertion, bars) {
    await barsChanged(insertion.db, insertion.workspace);
    return insertNew(
      insertion,
      "bars",
      bars.map(({ key, deactivated, erasedAt }) => ({ key, deactivated, erased_at: erasedAt })),
    );
  },

  member: (insertion, members) =>
    insertNew(
      insertion,
      "members",
      members.map(({ asOf, ...member }) => memberRowOf({ member, asOf })),
    ),

  async resource({ db, workspace }, resources) {
    const given = [
      ...new Map(
        resources.map((each) => [resourceKey(each), { ...resourceFields(each), title: each.title, url: each.url }]),
      ).values(),
    ];
    const added = await db.rawRows(sql`
      insert into threadline.resources as known (workspace, key, resource_type, resource_id, title, url)
      select ${workspace}, given.*
      from json_to_recordset(${JSON.stringify(given)}) as given (resource_key uuid, resource_type text, resource_id text, title text, url text)
      on conflict (workspace, key) do update set title = excluded.title, url = excluded.url
      where known.title is null and known.url is null
      returning 1`);
    return added.length;
  },

  activity: (insertion, activities) =>
    insertNew(
      insertion,
      "activities",
      activities.map((each) => ({
        ...each,
        ...resourceFields(each),
        seq: insertion.place(each),
        created_at: each.occurredAt,
      })),
    ),

  async marker({ db, workspace, at }, markers) {
    let moved = 0;
    for (const { subject, commentId, ...resource } of markers) {
      if (!(await moveMarker(db, workspace, resource, commentId, subject))) continue;
      db.append(readChange(resource, { actor: subject, at }));
      moved += 1;
    }
    return moved;
  },

  follow: (insertion, follows) =>
    insertNew(
      insertion,
      "follows",
      follows.map((each) => ({
        ...each,
        ...resourceFields(each),
        target: each.threadId ?? resourceKey(each),
        since: 0,
      })),
    ),

  async notification({ db, workspace, place }, notifications) {
    const given = notifications.map((each) => ({ ...each, seq: place(each) }));
    const added = await db.rawRows(sql`
      insert into threadline.notifications (
        workspace, comment_id, recipient, id, created_at, read_at, kind, resource_key, resource_type, resource_id
      )
      select ${workspace}::text, given.*, comment.*
      from json_to_recordset(${JSON.stringify(given)}) as given (
        "commentId" uuid, recipient text, seq bigint, "createdAt" timestamptz, "readAt" timestamptz, kind text
      ),
      lateral (
        select resource_key, resource_type, resource_id from threadline.comments
        where workspace = ${workspace} and id = "commentId" and extras ->> 'erased' is null
        limit 1
      ) comment
      on conflict do nothing
      returning 1`);
    return added.length;
  },

  githubLink: (insertion, links) =>
    insertNew(
      insertion,
      "github_links",
      links.map((each) => ({ ...resourceFields(each), item: each.item })),
    ),
};
