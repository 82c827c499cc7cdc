import type { LifecycleStore } from "@threadline/application";
import { NOBODY } from "@threadline/domain";
import type { Workspaces } from "../workspaces.ts";

export function createLifecycleStore(workspaces: Workspaces): LifecycleStore {
  return {
    async standing(workspace) {
      const { isDeleted, changes, bars } = workspaces.of(workspace);
      const copy = structuredClone(bars);
      return { isDeleted, head: changes.length, barOf: (subject) => copy.get(subject) };
    },

    async setDeactivated(workspace, subject, deactivated, act) {
      const rows = workspaces.of(workspace);
      if ((rows.bars.get(subject)?.deactivated ?? false) === deactivated) return;
      rows.append({ kind: deactivated ? "member.deactivated" : "member.reactivated", ...act, member: subject });
      rows.bars.set(subject, { ...rows.bars.get(subject), deactivated });
    },

    async markErased(workspace, subject, act) {
      const rows = workspaces.of(workspace);
      rows.append({ kind: "member.erased", ...act, member: subject });
      rows.bars.set(subject, { deactivated: rows.bars.get(subject)?.deactivated ?? false, erasedAt: act.at });
      rows.members.delete(subject);
    },

    async forget(workspace, subject) {
      const rows = workspaces.of(workspace);
      for (const { notifications } of rows.comments.values()) notifications.delete(subject);
      for (const { markers } of rows.resources.values()) markers.delete(subject);
      for (const { item } of rows.activities.values()) if (item.actor === subject) item.actor = undefined;
      rows.follows = rows.follows.filter((follow) => follow.subject !== subject);
      for (const change of rows.changes) {
        for (const field of ["actor", "recipient", "member"] as const)
          if (change[field] === subject) change[field] = NOBODY;
        change.mentioned &&= change.mentioned.map((each) => (each === subject ? NOBODY : each));
      }
    },

    async markDeleted(workspace) {
      workspaces.of(workspace).isDeleted = true;
    },

    deleteTenant: async (workspace) => workspaces.of(workspace).bars.clear(),
  };
}
