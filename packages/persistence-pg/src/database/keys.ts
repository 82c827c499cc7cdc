import { hash } from "node:crypto";
import { type ResourceRef, type ResourceScope, resourceName } from "@threadline/domain";

/** 128 bits of SHA-256, for a `uuid` column. Long ids would overflow an index row; this keeps every key small. */
export function hashKey(text: string): string {
  return hash("sha256", text, "hex").slice(0, 32);
}

export function resourceKey(resource: ResourceRef): string {
  return hashKey(resourceName(resource));
}

/** The keys of all the resources in a scope, unless a prefix leaves it open. */
export function namedKeys(scope: ResourceScope | undefined): string[] | undefined {
  return scope?.prefixes.length === 0 ? [...scope.names].map(hashKey) : undefined;
}
