import type { Act, ChangeKind, NewChange } from "../changes/change.ts";
import type { ResourceRef } from "./resource.ts";

export function resourceChange(kind: ChangeKind, { resourceType, resourceId }: ResourceRef, act: Act): NewChange {
  return { kind, ...act, resourceType, resourceId };
}

export function readChange(resource: ResourceRef, act: Act): NewChange {
  return { ...resourceChange("resource.read", resource, act), recipient: act.actor };
}
