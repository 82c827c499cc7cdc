import { forbidden } from "../errors.ts";
import { type Caller, hasRole, type Role } from "./caller.ts";

export type Permission = "comments:read" | "comments:write";

interface Requirement {
  role: Role;
}

const REQUIREMENTS: Record<Permission, Requirement> = {
  "comments:read": { role: "viewer" },
  "comments:write": { role: "member" },
};

export const PermissionPolicy = {
  requirementOf(permission: Permission): Requirement {
    return REQUIREMENTS[permission];
  },

  assertGranted(caller: Caller, permission: Permission): void {
    const { role } = REQUIREMENTS[permission];
    if (!hasRole(caller, role)) {
      throw forbidden(`This needs the ${role} role (${permission}), and the token's roles give ${caller.role}.`);
    }
  },
};
