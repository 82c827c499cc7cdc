import { type ResourceRow, type ResourceStore, readers, resourceKeyOf, resources } from "@threadline/application";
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
    count: async (workspace, wanted, subject) =>
      wanted.map((resource) => {
        const resourceKey = resourceKeyOf(resource);
        const {
          comments = 0,
          unresolved = 0,
          lastAt,
        } = workspaces.rows(workspace, resources, { key: resourceKey })[0] ?? {};
        const count = { resourceId: resource.resourceId, comments, unresolved, lastActivityAt: lastAt };
        if (subject === undefined) return count;
        const { authored = 0, read = 0 } = workspaces.rows(workspace, readers, { resourceKey, subject })[0] ?? {};
        return { ...count, unread: comments - authored - read };
      }),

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
