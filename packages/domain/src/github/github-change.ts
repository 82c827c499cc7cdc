import type { Act, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "../resources/resource.ts";
import { itemResource } from "./identity.ts";

/** One for the item's own resource, and one for each resource that is linked to it. */
export function itemChanges(item: string, linked: ResourceRef[], at: string): NewChange[] {
  return [itemResource(item), ...linked].map(({ resourceType, resourceId }) => ({
    kind: "github.updated",
    at,
    resourceType,
    resourceId,
    githubItem: item,
  }));
}

export function linkChange(
  linked: boolean,
  { resourceType, resourceId }: ResourceRef,
  item: string,
  act: Act,
): NewChange {
  return { kind: linked ? "github.linked" : "github.unlinked", ...act, resourceType, resourceId, githubItem: item };
}
