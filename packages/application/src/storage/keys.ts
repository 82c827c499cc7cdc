import { hash } from "node:crypto";
import { type ResourceRef, resourceName } from "@threadline/domain";

/** 128 bits of SHA-256, spelt as a UUID. Long ids would overflow an index row, and this keeps every key small. */
export function hashKey(text: string): string {
  const hex = hash("sha256", text, "hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20, 32)}`;
}

export function resourceKeyOf(resource: ResourceRef): string {
  return hashKey(resourceName(resource));
}

export interface KeyedResource extends ResourceRef {
  resourceKey: string;
}

export function keyed({ resourceType, resourceId }: ResourceRef): KeyedResource {
  return { resourceType, resourceId, resourceKey: resourceKeyOf({ resourceType, resourceId }) };
}
