import { backlog, hashKey, memberStatuses, type WorkspaceStore } from "@threadline/application";
import { LOG_START } from "@threadline/domain";
import type { Workspaces } from "../workspaces.ts";

export function createWorkspaceStore(workspaces: Workspaces): WorkspaceStore {
  const unfinished = new Set<string>();
  return {
    async view(workspace) {
      const { version = 0, head = LOG_START, isDeleted = false } = workspaces.of(workspace).counter ?? {};
      return {
        head,
        isDeleted,
        statusVersion: version,
        statusOf: (subject) => workspaces.rows(workspace, memberStatuses, { key: hashKey(subject) })[0],
        isCaching: false,
        remember: (_area, resource, _variant, load) => load(resource),
      };
    },

    lastView: () => undefined,

    markDeleted: (name) =>
      workspaces.locked(name, async () => {
        const workspace = workspaces.of(name);
        const { version = 0, head = LOG_START } = workspace.counter ?? {};
        workspace.counter = { version: version + 1, head, isDeleted: true };
        unfinished.add(name);
      }),

    markEmptied: async (workspace) => void unfinished.delete(workspace),
    unfinishedDeletions: async () => [...unfinished],

    withBacklog: async () =>
      [...workspaces.byName]
        .filter(([name, { counter }]) => !counter?.isDeleted && workspaces.rows(name, backlog).length > 0)
        .map(([name]) => name),
  };
}
