import { digestOf, groupBy, isNews, MAX_ENTRIES_READ, matches, type PresenceStore } from "@threadline/application";
import type { PresenceEntry } from "@threadline/domain";
import type { Workspaces } from "../workspaces.ts";

export function createPresenceStore(workspaces: Workspaces): PresenceStore {
  function liveIn(workspace: string): PresenceEntry[] {
    const now = new Date().toISOString();
    return workspaces.of(workspace).presence.filter(({ expiresAt }) => expiresAt > now);
  }

  function hint(workspace: string): void {
    for (const listener of workspaces.listeners) listener(workspace, "presence");
  }

  return {
    async update(workspace, subject, decide) {
      const now = new Date().toISOString();
      const live = liveIn(workspace);
      const before = live.filter((entry) => entry.subject === subject);
      const after = decide(before, now);
      workspaces.of(workspace).presence = [...live.filter((entry) => entry.subject !== subject), ...after];
      if (isNews(before, after)) hint(workspace);
      return now;
    },

    async list(workspace, resourceKey) {
      const entries = liveIn(workspace)
        .filter((entry) => entry.resourceKey === resourceKey)
        .sort((a, b) => Number(a.state === "viewing") - Number(b.state === "viewing"))
        .slice(0, MAX_ENTRIES_READ);
      return { entries: structuredClone(entries), digest: digestOf(entries) };
    },

    async digests(workspace) {
      const byResource = groupBy(liveIn(workspace), ({ resourceKey }) => resourceKey);
      return Object.fromEntries([...byResource].map(([key, entries]) => [key, digestOf(entries)]));
    },

    async delete(workspace, of) {
      workspaces.of(workspace).presence = liveIn(workspace).filter((entry) => !matches(entry, of));
      hint(workspace);
    },

    async deleteExpired() {
      for (const [name, workspace] of workspaces.byName) workspace.presence = liveIn(name);
    },
  };
}
