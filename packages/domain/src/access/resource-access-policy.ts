import { notFound } from "../errors.ts";
import { type ResourceRef, resourceName } from "../resources/resource.ts";

/** Some of a workspace's resources. Both parts hold `type:id` names. */
export interface ResourceScope {
  names: ReadonlySet<string>;
  prefixes: readonly string[];
}

interface Reader {
  scope?: ResourceScope;
}

export const ResourceAccessPolicy = {
  isPattern(pattern: string): boolean {
    const colon = pattern.indexOf(":");
    return colon > 0 && colon < pattern.length - 1;
  },

  scopeOf(patterns: readonly string[]): ResourceScope {
    return {
      names: new Set(patterns.filter((pattern) => !pattern.endsWith("*"))),
      prefixes: patterns.filter((pattern) => pattern.endsWith("*")).map((pattern) => pattern.slice(0, -1)),
    };
  },

  canSee({ scope }: Reader, resource: ResourceRef): boolean {
    if (!scope) return true;
    const name = resourceName(resource);
    return scope.names.has(name) || scope.prefixes.some((prefix) => name.startsWith(prefix));
  },

  assertVisible(reader: Reader, resource: ResourceRef): void {
    if (!ResourceAccessPolicy.canSee(reader, resource)) throw notFound("Resource not found.");
  },
};
