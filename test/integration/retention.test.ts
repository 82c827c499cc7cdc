import { prune } from "@threadline/application";
import { expect, it } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { post, serverOver } from "../support/post.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

it("prunes old changes and receipts, but never past a live consumer", async () => {
  const pool = await anyPool();
  const context = serverOver(persistenceOn(pool).stores);
  const postWithKey = async (days: number) => (await post(context, "acme", { idempotencyKey: `${days}` })).id;
  const ids = new Map<number, string>();
  for (const days of [10, 9, 8, 1]) {
    context.clock = { now: () => daysAgo(days) };
    ids.set(days, await postWithKey(days));
  }
  await pool.query(`insert into threadline.consumer_cursors (workspace, consumer, position, paused_at)
    values ('acme', 'slow', 1, now() - interval '29 days')`);
  async function retained() {
    await prune(context, new AbortController().signal);
    return (await context.stores.changes.read("acme", 0, 10)).map(({ seq }) => seq);
  }

  expect(await retained()).toEqual([2, 3, 4]);
  await pool.query("update threadline.consumer_cursors set paused_at = now() - interval '31 days'");
  expect(await retained()).toEqual([4]);
  expect(await postWithKey(8)).not.toBe(ids.get(8));
  expect(await postWithKey(1)).toBe(ids.get(1));
});
