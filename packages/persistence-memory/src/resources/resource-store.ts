import { type ResourceRow, type ResourceStore, resources } from "@threadline/application";
import { ResourceAccessPolicy } from "@threadline/domain";
import { type Order, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

const BY_ACTIVITY: Order<ResourceRow> = {
  shape: ["time", "integer"],
  keyOf: ({ lastAt = "", lastSeq = 0 }) => [lastAt, lastSeq],
  descending: true,
};

export function createResourceStore(workspaces: Workspaces): ResourceStore {
  return {
    async list(workspace, query) {
      const found = workspaces
        .rows(workspace, resources, { comments: { atLeast: 1 } })
        .filter(
          (row) =>
            ResourceAccessPolicy.canSee(query, row) && [undefined, row.resourceType].includes(query.resourceType),
        );
      return sortedPage(found, query, BY_ACTIVITY, (row) => {
        const { resourceType, resourceId, title, url, comments, unresolved, lastAt } = row;
        return { resourceType, resourceId, title, url, comments, unresolved, lastActivityAt: lastAt };
      });
    },
  };
}
