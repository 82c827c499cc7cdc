import type { Act, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "../resources/resource.ts";

/** An event of the host's own, such as "version 3 published". Its text is plain, not Markdown. */
export interface Activity extends ResourceRef {
  id: string;
  tenant: string;
  kind: string;
  actor?: string;
  text: string;
  occurredAt: string;
}

export function activityChange({ id, resourceType, resourceId }: Activity, act: Act): NewChange {
  return { kind: "activity.created", ...act, resourceType, resourceId, activityId: id };
}
