import { hashKey } from "@threadline/application";
import type { ResourceScope } from "@threadline/domain";

/** The keys of all the resources in a scope, unless a prefix leaves it open. */
export function namedKeys(scope: ResourceScope | undefined): string[] | undefined {
  return scope?.prefixes.length === 0 ? [...scope.names].map(hashKey) : undefined;
}
