import { type CommentCount, comparePositions, type ResourceStore } from "@threadline/application";
import {
  inboxChange,
  isSameResource,
  ResourceAccessPolicy,
  type ResourceRef,
  readChange,
  resourceChange,
  resourceName,
} from "@threadline/domain";
import { sortedPage } from "../paging.ts";
import type { Workspace, Workspaces } from "../workspaces.ts";

export function createResourceStore(workspaces: Workspaces): ResourceStore {
  return {
    deleteTenant: async (workspace) => workspaces.of(workspace).resources.clear(),

    async count(workspace, resources, reader) {
      return resources.map((resource) => countOf(workspaces.of(workspace), resource, reader));
    },

    async visit(workspace, resource, reader) {
      const row = workspaces.of(workspace).resources.get(resourceName(resource));
      return { title: row?.description.title, readUpTo: row?.markers.get(reader)?.at };
    },

    async list(workspace, query) {
      const rows = workspaces.of(workspace);
      const found = [...rows.resources.values()]
        .map(({ description }) => ({ ...description, ...countOf(rows, description) }))
        .filter((resource) => resource.comments > 0 && ResourceAccessPolicy.canSee(query, resource))
        .filter((resource) => [undefined, resource.resourceType].includes(query.resourceType));
      const keyOf = (resource: (typeof found)[number]): [string, number] => {
        const { at = "", seq = 0 } = rows.commentsOn(resource).at(-1) ?? {};
        return [at, seq];
      };
      return sortedPage(found, query, { shape: ["time", "integer"], keyOf, descending: true }, (resource) => resource);
    },

    async describe(workspace, description, act) {
      const rows = workspaces.of(workspace);
      const resource = rows.resource(description);
      if (resource.description.title === description.title && resource.description.url === description.url) return;
      resource.description = { ...description };
      rows.append(resourceChange("resource.described", description, act));
    },

    async markRead(workspace, resource, commentId, act) {
      const rows = workspaces.of(workspace);
      const { markers } = rows.resource(resource);
      const target = rows.commentsOn(resource).findLast(({ item }) => item.id === (commentId ?? item.id));
      const unread = rows
        .commentsOn(resource)
        .filter((row) => target && comparePositions(row, target) <= 0)
        .flatMap((row) => row.notifications.get(act.actor) ?? [])
        .filter((notification) => !notification.readAt);
      for (const notification of unread) notification.readAt = act.at;
      if (unread.length > 0) rows.append(inboxChange(act.actor, act.at, resource));

      const marker = markers.get(act.actor);
      if (!target || (marker && comparePositions(target, marker) <= 0)) return;
      markers.set(act.actor, { at: target.at, seq: target.seq });
      rows.append(readChange(resource, act));
    },

    async purge(workspace, resource, act) {
      const rows = workspaces.of(workspace);
      rows.deleteComments(rows.commentsOn(resource), act.at);
      for (const [id, { item }] of rows.activities) if (isSameResource(item, resource)) rows.activities.delete(id);
      rows.follows = rows.follows.filter((follow) => !isSameResource(follow, resource));
      rows.links = rows.links.filter((link) => !isSameResource(link, resource));
      rows.resources.delete(resourceName(resource));
      rows.append(resourceChange("resource.purged", resource, act));
    },
  };
}

function countOf(rows: Workspace, resource: ResourceRef, reader?: string): CommentCount {
  const comments = rows.commentsOn(resource);
  const marker = reader === undefined ? undefined : rows.resources.get(resourceName(resource))?.markers.get(reader);
  const unread = comments.filter((row) => row.item.author !== reader && (!marker || comparePositions(row, marker) > 0));
  return {
    resourceId: resource.resourceId,
    comments: comments.length,
    unresolved: comments.filter(({ item }) => !item.parentId && !item.resolvedAt).length,
    lastActivityAt: comments.at(-1)?.at,
    unread: reader === undefined ? undefined : unread.length,
  };
}
