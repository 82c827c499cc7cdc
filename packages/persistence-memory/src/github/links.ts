import type { ItemEffects } from "@threadline/application";
import { type Act, isSameResource, itemChanges, linkChange, type ResourceRef } from "@threadline/domain";
import type { Workspace } from "../workspaces.ts";

export function setLink(rows: Workspace, resource: ResourceRef, item: string, linked: boolean, act: Act): void {
  if (linkedItems(rows, resource).includes(item) === linked) return;
  const { resourceType, resourceId } = resource;
  rows.links = linked
    ? [...rows.links, { resourceType, resourceId, item }]
    : rows.links.filter((link) => link.item !== item || !isSameResource(link, resource));
  rows.append(linkChange(linked, resource, item, act));
}

export function linkedItems({ links }: Workspace, resource: ResourceRef): string[] {
  return links
    .filter((link) => isSameResource(link, resource))
    .map((link) => link.item)
    .sort();
}

export function publishEffects(rows: Workspace, { touched, ended }: ItemEffects, at: string): void {
  for (const item of touched) {
    const linked = rows.links.filter((link) => link.item === item);
    for (const change of itemChanges(item, linked, at)) rows.append(change);
  }
  const successors = new Map(ended.map(({ item, successor }) => [item, successor]));
  const moved = rows.links.flatMap((link) => {
    const item = successors.has(link.item) ? successors.get(link.item) : link.item;
    return item ? { ...link, item } : [];
  });
  rows.links = [...new Map(moved.map((link) => [JSON.stringify(link), link])).values()];
}
