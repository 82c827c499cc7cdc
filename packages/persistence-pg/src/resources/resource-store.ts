import type { ResourceDescription, ResourceStore, Visit } from "@threadline/application";
import { type Act, type ResourceRef, resourceChange } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceKey } from "../database/keys.ts";
import { withoutNulls } from "../database/without-nulls.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";
import { announceRemovals } from "../notifications/side-effects.ts";
import { countComments } from "./count-comments.ts";
import { listResources } from "./list-resources.ts";
import { markRead } from "./mark-read.ts";

// In this order, so that the trigger on comments finds no counts left to keep.
const TABLES_BY_RESOURCE = ["readers", "follows", "github_links", "activities", "comments"];

export function createResourceStore({ db, write }: Adapter): ResourceStore {
  return {
    deleteTenant: deletesTenantFrom(db, "readers", "reply_counts", "resources"),
    count: (workspace, resources, reader) => countComments(db, workspace, resources, reader),
    async visit(workspace, resource, reader) {
      const [visit = {}] = await db.rawRows(sql<Visit>`
        select title, (
          select marker_at from threadline.readers where workspace = ${workspace} and resource_key = key and subject = ${reader}
        ) as "readUpTo"
        from threadline.resources
        where workspace = ${workspace} and key = ${resourceKey(resource)}`);
      return withoutNulls(visit);
    },
    list: (workspace, query) => listResources(db, workspace, query),
    describe: (workspace, description, act) => write(workspace, (tx) => describe(tx, workspace, description, act)),
    markRead: (workspace, resource, commentId, act) =>
      write(workspace, (tx) => markRead(tx, workspace, resource, commentId, act)),
    purge: (workspace, resource, act) => write(workspace, (tx) => purge(tx, workspace, resource, act)),
  };
}

async function describe(db: WriteSession, workspace: string, resource: ResourceDescription, act: Act): Promise<void> {
  const { resourceType, resourceId, title, url } = resource;
  const changed = await db.rawRows(sql`
    insert into threadline.resources as known (workspace, key, resource_type, resource_id, title, url)
    values (${workspace}, ${resourceKey(resource)}, ${resourceType}, ${resourceId}, ${title}, ${url})
    on conflict (workspace, key) do update set title = excluded.title, url = excluded.url
    where (known.title, known.url) is distinct from (excluded.title, excluded.url)
    returning key`);
  if (changed.length > 0) db.append(resourceChange("resource.described", resource, act));
}

async function purge(db: WriteSession, workspace: string, resource: ResourceRef, act: Act): Promise<void> {
  const key = resourceKey(resource);
  const comments = sql`select id from threadline.comments where workspace = ${workspace} and resource_key = ${key}`;
  await announceRemovals(db, workspace, comments, act.at);
  await db.rawRows(sql`delete from threadline.resources where workspace = ${workspace} and key = ${key}`);
  for (const table of TABLES_BY_RESOURCE) {
    await db.rawRows(
      sql`delete from threadline.${sql.raw(table)} where workspace = ${workspace} and resource_key = ${key}`,
    );
  }
  db.append(resourceChange("resource.purged", resource, act));
}
