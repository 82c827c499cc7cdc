import type { Steps, TableStore, TableWriter } from "@threadline/application";
import { workspaceGone } from "@threadline/domain";
import type { Workspaces } from "../workspaces.ts";

/** What is staged is kept aside and joins the final commit, so readers see all of it or none. */
export function largeTransactions(workspaces: Workspaces, unlocked: TableWriter): TableStore["withLargeTransaction"] {
  const open = new Set<string>();

  /** Resolves once it has the workspace's lock, to the function that gives it back. */
  function takeLock(name: string): Promise<() => void> {
    return new Promise((taken) => {
      workspaces.locked(name, () => new Promise<void>((release) => taken(release)));
    });
  }

  return async (name, work) => {
    if (open.has(name)) return undefined;
    open.add(name);
    const staged: Steps[] = [];
    let release: (() => void) | undefined;
    try {
      return await work({
        ...unlocked,
        stage: async (steps) => void staged.push(steps),
        async lock() {
          release = await takeLock(name);
          if (workspaces.of(name).counter?.isDeleted) throw workspaceGone();
          return { ...unlocked, commit: (commit) => unlocked.commit({ ...commit, ...joined([...staged, commit]) }) };
        },
      });
    } finally {
      open.delete(name);
      release?.();
    }
  };
}

function joined(all: Steps[]): Steps {
  return { bulkSteps: all.flatMap(({ bulkSteps }) => bulkSteps), rowSteps: all.flatMap(({ rowSteps }) => rowSteps) };
}
