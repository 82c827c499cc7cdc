import type { ChangeLog } from "@threadline/application";
import type { Workspaces } from "../workspaces.ts";

export function createChangeLog(workspaces: Workspaces): ChangeLog {
  return {
    deleteTenant: async (workspace) => void workspaces.of(workspace).changes.splice(0),

    async read(workspace, seq, limit) {
      return structuredClone(workspaces.of(workspace).changes.slice(seq, seq + limit));
    },
    head: async (workspace) => workspaces.of(workspace).changes.length,
  };
}
