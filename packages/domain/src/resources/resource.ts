/** Something of the host's that people discuss. Threadline never checks that it exists. */
export interface ResourceRef {
  resourceType: string;
  resourceId: string;
}

export function isSameResource(a: ResourceRef, b: ResourceRef): boolean {
  return a.resourceType === b.resourceType && a.resourceId === b.resourceId;
}

/** Unambiguous, because a resource type holds no colon. */
export function resourceName({ resourceType, resourceId }: ResourceRef): string {
  return `${resourceType}:${resourceId}`;
}

export function resourceNamed(name: string): ResourceRef {
  const colon = name.indexOf(":");
  return { resourceType: name.slice(0, colon), resourceId: name.slice(colon + 1) };
}
