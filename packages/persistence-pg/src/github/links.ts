import type { ItemEffects } from "@threadline/application";
import { type Act, itemChanges, linkChange, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceColumns } from "../comments/comment-row.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";

export async function setLink(
  db: WriteSession,
  workspace: string,
  resource: ResourceRef,
  item: string,
  linked: boolean,
  act: Act,
): Promise<void> {
  const key = resourceKey(resource);
  const changed = await db.rawRows(
    linked
      ? sql`
        insert into threadline.github_links (workspace, resource_key, item, resource_type, resource_id)
        values (${workspace}, ${key}, ${item}, ${resource.resourceType}, ${resource.resourceId})
        on conflict do nothing
        returning item`
      : sql`
        delete from threadline.github_links where workspace = ${workspace} and resource_key = ${key} and item = ${item}
        returning item`,
  );
  if (changed.length > 0) db.append(linkChange(linked, resource, item, act));
}

export async function linkedItems(db: Session, workspace: string, resource: ResourceRef): Promise<string[]> {
  const rows = await db.rawRows(sql<{ item: string }>`
    select item from threadline.github_links
    where workspace = ${workspace} and resource_key = ${resourceKey(resource)}
    order by item`);
  return rows.map((row) => row.item);
}

export async function publishEffects(
  db: WriteSession,
  workspace: string,
  { touched, ended }: ItemEffects,
  at: string,
): Promise<void> {
  const links = await db.rawRows(sql<ResourceRef & { item: string }>`
    select item, ${resourceColumns} from threadline.github_links
    where workspace = ${workspace} and item = any (${[...touched, ...ended.map(({ item }) => item)]}::text[])`);
  const linkedTo = (item: string): ResourceRef[] => links.filter((link) => link.item === item);
  for (const change of touched.flatMap((item) => itemChanges(item, linkedTo(item), at))) db.append(change);

  for (const { item, successor } of ended.filter((each) => linkedTo(each.item).length > 0)) {
    await db.rawRows(sql`
      with ended as (delete from threadline.github_links where workspace = ${workspace} and item = ${item} returning *)
      insert into threadline.github_links (workspace, resource_key, item, resource_type, resource_id)
      select workspace, resource_key, ${successor}::text, resource_type, resource_id from ended
      where ${successor}::text is not null
      on conflict do nothing`);
  }
}
