import type { Client, Output } from "@threadline/client";
import type { ResourceRef } from "@threadline/domain";
import { batched } from "../batched.ts";

export type Count = Output<"countComments">["counts"][number];

/** The badges that ask in one turn share a request. Gives nothing for a resource that the user may not see. */
export function countLoader(client: () => Client): (resource: ResourceRef) => Promise<Count | undefined> {
  const byType = new Map<string, (id: string) => Promise<Output<"countComments">>>();

  return async ({ resourceType, resourceId }) => {
    const request =
      byType.get(resourceType) ??
      batched((resourceIds) => client().countComments({ resourceType, resourceIds, unread: true }));
    byType.set(resourceType, request);
    return (await request(resourceId)).counts.find((count) => count.resourceId === resourceId);
  };
}
