import { setTimeout } from "node:timers/promises";
import { groupBy } from "@threadline/application";
import { ThreadlineError } from "@threadline/domain";
import { type BatchLimits, batched } from "./batched.ts";
import type { Database } from "./database.ts";

export interface OfWorkspace {
  workspace: string;
}

interface Limits<Item> extends Omit<BatchLimits<Item>, "maxWaiting" | "share"> {
  /** For items that may be costly, so that no workspace can fill a batch with its own. */
  maxPerWorkspace?: number;
}

/**
 * Lets all workspaces' concurrent calls share one statement, which must wait for no lock. `send` answers in the order
 * of its items. It gets one workspace at a time on Citus, and after a fault that may be one workspace's own.
 */
export function shared<Item extends OfWorkspace, Result>(
  db: Database,
  send: (items: Item[]) => Promise<Result[]>,
  { maxPerWorkspace, ...limits }: Limits<Item> = { maxWeight: 2_000 },
): (item: Item) => Promise<Result> {
  async function sendApart(items: Item[]): Promise<Promise<Result>[]> {
    const results = new Map<Item, Promise<Result>>();
    for (const group of groupBy(items, workspaceOf).values()) {
      const sent = send(group);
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

  const share = maxPerWorkspace === undefined ? undefined : { size: maxPerWorkspace, ownerOf: workspaceOf };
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
