import { hash } from "node:crypto";
import { type ResourceRef, resourceName } from "@threadline/domain";

/** 128 bits of SHA-256, for a `uuid` column. Long ids would overflow an index row; this keeps every key small. */
export function hashKey(text: string): string {
  return hash("sha256", text, "hex").slice(0, 32);
}

export function resourceKey(resource: ResourceRef): string {
  return hashKey(resourceName(resource));
}

/** Ids come from callers, and PostgreSQL would raise an error for one that is not a UUID. */
export function isUuid(id: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id);
}
