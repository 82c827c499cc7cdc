import { type Caller, hasRole } from "../access/caller.ts";
import { ResourceAccessPolicy } from "../access/resource-access-policy.ts";
import { itemResource } from "../github/identity.ts";
import type { Change } from "./change.ts";

export const ChangePolicy = {
  canSee(caller: Caller, { recipient, resourceType, resourceId, githubItem }: Change): boolean {
    if (githubItem !== undefined && !ResourceAccessPolicy.canSee(caller, itemResource(githubItem))) return false;
    // The host's backend sees everyone's notifications, so that it can send its own email.
    const isHost = hasRole(caller, "service") && !caller.scope;
    if (recipient !== undefined && recipient !== caller.subject && !isHost) return false;
    if (resourceType === undefined || resourceId === undefined) return recipient !== undefined || !caller.scope;
    return ResourceAccessPolicy.canSee(caller, { resourceType, resourceId });
  },
};
