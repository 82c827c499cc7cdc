import type { Freeze, TableStore } from "../../storage/table-store.ts";
import { commitBatch } from "../commit-batch.ts";
import type { Write } from "../write.ts";

const POLL_MS = 25;

/** Lifts a freeze, unless a large write's transaction is open: that one may hold rows which no commit must wait for. */
export async function thaw(tables: TableStore, workspace: string, { id }: Freeze): Promise<void> {
  async function decide(tx: Write): Promise<void> {
    if (tx.freeze?.id === id) tx.setFreeze(null);
  }
  await tables.withLargeTransaction(workspace, async (large) =>
    commitBatch(await large.lock(), workspace, [{ lookups: [], decide }]),
  );
}

/** Gives the way to wait for a freeze to end. All who wait for the same one share a poll. */
export function thawWatcher(tables: TableStore): (workspace: string, freeze: Freeze) => Promise<void> {
  const polls = new Map<string, Promise<void>>();

  async function poll(workspace: string, freeze: Freeze): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const { counter, now } = await tables.load(workspace, []);
      if (counter?.freeze?.id !== freeze.id || counter.isDeleted) return;
      if (now > freeze.startBy) await thaw(tables, workspace, freeze);
    }
  }

  return (workspace, freeze) => {
    const key = `${freeze.id} ${workspace}`;
    const ended = polls.get(key) ?? poll(workspace, freeze).finally(() => polls.delete(key));
    polls.set(key, ended);
    return ended;
  };
}
