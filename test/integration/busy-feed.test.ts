import { type Context, feedConsumer, runConsumer } from "@threadline/application";
import type { Pool } from "pg";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { post, serverOver } from "../support/post.ts";
import { as } from "../support/use-cases.ts";

let pool: Pool;
let context: Context;

// Each test has a database of its own, because the feed takes up every workspace that it finds.
beforeEach(async () => {
  pool = await anyPool();
  context = serverOver(persistenceOn(pool).stores);
  await context.stores.cursors.register("feed");
});

const times = <Result>(count: number, work: (n: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, n) => work(n)));

async function postToFollowers(workspace: string, followers: number) {
  await times(followers, (n) =>
    as(context, { workspace, subject: `p${n}` }).setFollow({ ...RUN_1, state: "following" }),
  );
  await post(context, workspace);
}

async function startFeed(write: Context["write"]) {
  const feed = await runConsumer(context.stores.cursors, console, feedConsumer({ ...context, write }));
  onTestFinished(feed.stop);
}

async function notifications() {
  return (await pool.query("select count(*)::integer from threadline.notifications")).rows[0].count;
}

it("notifies a large audience in several short writes", async () => {
  await postToFollowers("popular", 1_000);
  const head = async () => (await context.stores.changes.head("popular")).seq;
  const sizes: number[] = [];
  await startFeed(async (...given) => {
    const before = await head();
    const result = await context.write(...given);
    sizes.push((await head()) - before);
    return result;
  });

  await expect.poll(() => sizes.reduce((sum, size) => sum + size, 0)).toBe(1_000);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(250);
});

it("has few large writes in flight, however many workspaces have them due", async () => {
  await times(10, (n) => postToFollowers(`popular-${n}`, 250));
  let inFlight = 0;
  let most = 0;
  await startFeed((...given) => {
    most = Math.max(most, ++inFlight);
    return context.write(...given).finally(() => inFlight--);
  });

  await expect.poll(notifications).toBe(2_500);
  expect(most).toBeLessThanOrEqual(4);
});

it("serves many workspaces with far fewer queries than there are workspaces", async () => {
  const workspaces = 500;
  await times(workspaces, (n) => post(context, `quiet-${n}`, { mentions: ["ana"] }));
  const queries = vi.spyOn(pool, "connect");
  let served = 0;
  await startFeed((...given) => context.write(...given).finally(() => served++));

  await expect.poll(() => served).toBe(workspaces);
  expect(queries.mock.calls.length).toBeLessThan(workspaces / 5);
  expect(await notifications()).toBe(workspaces);
});

it("takes some of many cursors that have just come due, and all that have waited", async () => {
  await times(150, (n) => post(context, `busy-${n}`));
  const leaseAfter = async (interval: string) => {
    await pool.query("update threadline.consumer_cursors set due_at = now() - $1::interval where lease is null", [
      interval,
    ]);
    return (await context.stores.cursors.lease("feed", 1_000, 60_000)).length;
  };
  expect([await leaseAfter("0 s"), await leaseAfter("1 s")]).toEqual([50, 100]);
});
