import type { Act, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "../resources/resource.ts";
import { resourceChange } from "../resources/resource-change.ts";

/** An event of the host's own, such as "version 3 published". Its text is plain, not Markdown. */
export interface Activity extends ResourceRef {
  id: string;
  tenant: string;
  kind: string;
  actor?: string;
  text: string;
  occurredAt: string;
}

export function activityChange(activity: Activity, act: Act): NewChange {
  return { ...resourceChange("activity.created", activity, act), activityId: activity.id };
}
