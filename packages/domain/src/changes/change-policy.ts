import { hasRole, type Viewer } from "../access/caller.ts";
import { ResourceAccessPolicy } from "../access/resource-access-policy.ts";
import { itemResource } from "../github/identity.ts";
import type { Change } from "./change.ts";

export const ChangePolicy = {
  canSee(viewer: Viewer, { recipient, resourceType, resourceId, githubItem }: Change): boolean {
    if (githubItem !== undefined && !ResourceAccessPolicy.canSee(viewer, itemResource(githubItem))) return false;
    // The host's backend sees everyone's notifications, so that it can send its own email.
    const isHost = hasRole(viewer, "service") && !viewer.scope;
    if (recipient !== undefined && recipient !== viewer.subject && !isHost) return false;
    if (resourceType === undefined || resourceId === undefined) return recipient !== undefined || !viewer.scope;
    return ResourceAccessPolicy.canSee(viewer, { resourceType, resourceId });
  },
};
