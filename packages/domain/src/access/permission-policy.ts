import { forbidden } from "../errors.ts";
import { type Caller, hasRole, type Role } from "./caller.ts";

export type Permission = "comments:read" | "comments:write" | "github:read" | "github:manage" | "workspace:manage";

interface Requirement {
  role: Role;
  /** It reaches past single resources, so a token that is limited to some cannot have it. */
  workspaceWide?: true;
}

const REQUIREMENTS: Record<Permission, Requirement> = {
  "comments:read": { role: "viewer" },
  "comments:write": { role: "member" },
  "github:read": { role: "viewer", workspaceWide: true },
  "github:manage": { role: "admin", workspaceWide: true },
  "workspace:manage": { role: "service", workspaceWide: true },
};

export const PermissionPolicy = {
  requirementOf(permission: Permission): Requirement {
    return REQUIREMENTS[permission];
  },

  isGranted(caller: Caller, permission: Permission): boolean {
    const { role, workspaceWide } = REQUIREMENTS[permission];
    return hasRole(caller, role) && !(workspaceWide && caller.resourcesClaim);
  },

  assertGranted(caller: Caller, permission: Permission): void {
    const { role, workspaceWide } = REQUIREMENTS[permission];
    if (!hasRole(caller, role)) {
      throw forbidden(`This needs the ${role} role (${permission}), and the token's roles give ${caller.role}.`);
    }
    if (workspaceWide && caller.resourcesClaim) {
      throw forbidden('This concerns the whole workspace, so it needs a token without a "resources" claim.');
    }
  },
};
