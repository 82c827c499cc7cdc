import { type Caller, MemberStatusPolicy, type ResourceRef, type Role } from "@threadline/domain";
import { createAccess } from "../access/access.ts";
import type { Context } from "../ports.ts";

/** Undefined for somebody who may no longer come in, or see the resource. */
export type RoleNow = (caller: Caller, resource: ResourceRef) => Promise<Role | undefined>;

/** For those who were let in earlier. It asks the database once, and then answers from the cache. */
export async function rolesNow({ stores }: Context, workspace: string): Promise<RoleNow> {
  const view = await stores.workspaces.view(workspace);
  const access = createAccess(stores.tables, () => view);
  return async (caller, resource) => {
    if (view.isDeleted || !MemberStatusPolicy.isAdmitted(caller, await view.statusOf(caller.subject))) return undefined;
    const [role] = await access.rolesOn(await access.viewerOf(caller), [resource]);
    return role;
  };
}
