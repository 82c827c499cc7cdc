import { setTimeout } from "node:timers/promises";
import { groupBy } from "@threadline/application";
import { ThreadlineError } from "@threadline/domain";
import { type AliasedRawBuilder, type RawBuilder, sql } from "kysely";
import { type BatchLimits, batched } from "./batched.ts";
import type { Database } from "./database.ts";

interface OfWorkspace {
  workspace: string;
}

type Settled<Result> = { result: Result } | { error: unknown };

/**
 * Lets all workspaces' concurrent calls share one statement, which must wait for no lock. `send` answers in the order
 * of its items. It gets one workspace at a time on Citus, and after a fault that may be one workspace's own.
 */
export function shared<Item extends OfWorkspace, Result>(
  db: Database,
  send: (items: Item[]) => Promise<Result[]>,
  limits: Omit<BatchLimits<Item>, "maxWaiting"> = { maxWeight: 2_000 },
): (item: Item) => Promise<Result> {
  async function sendApart(items: Item[]): Promise<Settled<Result>[]> {
    const settled = new Map<Item, Settled<Result>>();
    const sendGroup = (group: Item[]): Promise<unknown> =>
      send(group).then(
        (results) => group.map((item, index) => settled.set(item, { result: results[index] as Result })),
        (error) => group.map((item) => settled.set(item, { error })),
      );
    await Promise.all([...groupBy(items, ({ workspace }) => workspace).values()].map(sendGroup));
    return items.map((item) => settled.get(item) as Settled<Result>);
  }

  async function sendTogether(_lane: string, items: Item[]): Promise<Settled<Result>[]> {
    if (await db.isDistributed()) return sendApart(items);
    try {
      return (await send(items)).map((result) => ({ result }));
    } catch (error) {
      if (error instanceof ThreadlineError || soleWorkspace(items) !== undefined) throw error;
      return sendApart(items);
    }
  }

  const enqueue = batched(sendTogether, { ...limits, maxWaiting: 50_000 });
  return async (item) => {
    const settled = await enqueue("", item);
    if ("error" in settled) throw settled.error;
    return settled.result;
  };
}

/** For background work, which can spare a moment to make its batches larger. */
export function gatherBriefly(): Promise<void> {
  return setTimeout(5);
}

export function soleWorkspace(items: OfWorkspace[]): string | undefined {
  const workspace = items[0]?.workspace;
  return items.every((item) => item.workspace === workspace) ? workspace : undefined;
}

/** The workspace of the row `wanted`. If all are of one, it is named outright, so that Citus can find its shard. */
export function wantedWorkspace(items: OfWorkspace[]): RawBuilder<string> {
  const workspace = soleWorkspace(items);
  return workspace === undefined ? sql`wanted.workspace` : sql`${workspace}`;
}

/** Some fields of the items as the table `wanted`, with each one's `workspace` and its `place` in the list. */
export function wantedRows<Item extends OfWorkspace, Field extends keyof Item & string>(
  items: Item[],
  types: Record<Field, string>,
): AliasedRawBuilder<Pick<Item, Field | "workspace"> & { place: number }, "wanted"> {
  const fields = Object.keys(types) as Field[];
  const rows = items.map((item, place) => [item.workspace, place, ...fields.map((field) => item[field])]);
  const columns = [["workspace", "text"], ["place", "integer"], ...Object.entries<string>(types)].map(
    ([name, type], index) =>
      sql`(item ->> ${sql.lit(index)})::${sql.raw(type as string)} as ${sql.ref(name as string)}`,
  );
  return sql<never>`(select ${sql.join(columns)} from jsonb_array_elements(${JSON.stringify(rows)}) item offset 0)`.as(
    "wanted",
  );
}
