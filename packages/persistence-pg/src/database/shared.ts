import { setTimeout } from "node:timers/promises";
import { groupBy, Semaphore } from "@threadline/application";
import { ThreadlineError } from "@threadline/domain";
import { type BatchLimits, batched } from "./batched.ts";
import type { Database } from "./database.ts";

export interface OfWorkspace {
  workspace: string;
}

interface Limits<Item> extends Omit<BatchLimits<Item>, "maxWaiting" | "share"> {
  /** For items that may be costly, so that no workspace can fill a batch with its own. */
  maxWeightPerWorkspace?: number;
}

const MAX_APART_AT_ONCE = 4;

/**
 * Lets all workspaces' concurrent calls share one statement, so any lock that it waits for holds up all. `send` answers in the order
 * of its items. It gets one workspace at a time on Citus, and after a fault that may be one workspace's own.
 */
export function shared<Item extends OfWorkspace, Result>(
  db: Database,
  send: (items: Item[]) => Promise<Result[]>,
  { maxWeightPerWorkspace, ...limits }: Limits<Item> = { maxWeight: 2_000 },
): (item: Item) => Promise<Result> {
  async function sendApart(items: Item[]): Promise<Promise<Result>[]> {
    const results = new Map<Item, Promise<Result>>();
    const connections = new Semaphore(MAX_APART_AT_ONCE);
    for (const group of groupBy(items, workspaceOf).values()) {
      const sent = connections.run(1, () => send(group));
      for (const [index, item] of group.entries()) {
        results.set(
          item,
          sent.then((each) => each[index] as Result),
        );
      }
    }
    await Promise.allSettled(results.values());
    return items.map((item) => results.get(item) as Promise<Result>);
  }

  async function sendTogether(_lane: string, items: Item[]): Promise<(Result | Promise<Result>)[]> {
    if (await db.isDistributed()) return sendApart(items);
    try {
      return await send(items);
    } catch (error) {
      if (error instanceof ThreadlineError || soleWorkspace(items) !== undefined) throw error;
      return sendApart(items);
    }
  }

  const share =
    maxWeightPerWorkspace === undefined ? undefined : { weight: maxWeightPerWorkspace, ownerOf: workspaceOf };
  const enqueue = batched<Item, Result>(sendTogether, { ...limits, share, maxWaiting: 50_000 });
  return (item) => enqueue("", item);
}

/** For background work, which can spare a moment to make its batches larger. */
export function gatherBriefly(): Promise<void> {
  return setTimeout(5);
}

export function soleWorkspace(items: OfWorkspace[]): string | undefined {
  const workspace = items[0]?.workspace;
  return items.every((item) => item.workspace === workspace) ? workspace : undefined;
}

function workspaceOf({ workspace }: OfWorkspace): string {
  return workspace;
}
