import {
  type Caller,
  type Change,
  ChangePolicy,
  ResourceAccessPolicy,
  type ResourceRef,
  type Role,
  type Viewer,
} from "@threadline/domain";
import type { WorkspaceView } from "../cache/workspace-view.ts";
import type { TableReader } from "../storage/table-store.ts";
import { listsOf, rulesFor } from "./cached-rules.ts";

/** What a caller may read. A Caller is no Viewer, so no use case can go by the token alone. Writes use `writeOn`. */
export interface Access {
  viewerOf(caller: Caller): Promise<Viewer>;
  /** For each resource, the viewer's role there, or undefined if they may not see it. */
  rolesOn(viewer: Viewer, resources: ResourceRef[]): Promise<(Role | undefined)[]>;
}

/** `viewOf` must give a view that is no older than the request. */
export function createAccess(
  tables: TableReader,
  viewOf: (workspace: string) => WorkspaceView | Promise<WorkspaceView>,
): Access {
  return {
    async viewerOf(caller) {
      const rules = caller.role === "service" ? undefined : rulesFor(tables, await viewOf(caller.workspace), caller);
      return ResourceAccessPolicy.viewerOf(caller, await rules);
    },

    async rolesOn(viewer, resources) {
      const { workspace, isUnderGrants } = viewer;
      const lists = isUnderGrants ? await listsOf(tables, await viewOf(workspace), workspace, resources) : [];
      return resources.map((resource, index) => ResourceAccessPolicy.roleOn(viewer, resource, lists[index]?.grants));
    },
  };
}

export async function visibleAmong<Item extends ResourceRef>(
  access: Access,
  viewer: Viewer,
  items: Item[],
): Promise<Item[]> {
  if (ResourceAccessPolicy.seesEverything(viewer)) return items;
  const roles = await access.rolesOn(viewer, items);
  return items.filter((_item, index) => roles[index]);
}

export async function visibleChanges(access: Access, viewer: Viewer, changes: Change[]): Promise<Change[]> {
  const own = changes.filter((change) => ChangePolicy.concerns(viewer, change));
  const about = own.map(ChangePolicy.resourcesOf);
  const visible = new Set(await visibleAmong(access, viewer, about.flat()));
  return own.filter((_change, index) => about[index]?.every((resource) => visible.has(resource)));
}
