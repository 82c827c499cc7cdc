import type { Attempt, AttemptStore } from "@threadline/application";
import { type Order, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

const NEWEST_FIRST: Order<Attempt> = {
  shape: ["time", "integer"],
  keyOf: ({ at, seq }) => [at, seq],
  descending: true,
};

export function createAttemptStore(workspaces: Workspaces): AttemptStore {
  return {
    add: async (workspace, webhookId, attempt) =>
      void workspaces.of(workspace).webhookAttempts.push({ ...attempt, webhookId }),

    async list(workspace, id, page) {
      const attempts = workspaces.of(workspace).webhookAttempts.filter(({ webhookId }) => webhookId === id);
      return sortedPage(
        attempts,
        page,
        NEWEST_FIRST,
        ({ webhookId: _, ...attempt }: (typeof attempts)[number]) => attempt,
      );
    },
  };
}
