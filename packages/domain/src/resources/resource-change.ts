import type { Act, NewChange, ResourceChange } from "../changes/change.ts";
import type { ResourceRef } from "./resource.ts";

export function resourceChange(
  kind: ResourceChange["kind"],
  { resourceType, resourceId }: ResourceRef,
  act: Act,
): NewChange {
  return { kind, ...act, resourceType, resourceId };
}

export function readChange({ resourceType, resourceId }: ResourceRef, act: Act): NewChange {
  return { kind: "resource.read", ...act, resourceType, resourceId, recipient: act.actor };
}
