import { expect, it, onTestFinished } from "vitest";
import { hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { post, serverOver } from "../support/post.ts";
import { as } from "../support/use-cases.ts";

const waitingFor = (table: string) =>
  `select from pg_locks where relation = 'threadline.${table}'::regclass and not granted`;

it.skipIf(!hasPostgres)("serves a workspace while another has 300 suggestions of members under way", async () => {
  const pool = await postgresPool();
  const context = serverOver(persistenceOn(pool).stores);
  const comment = await post(context, "quiet");

  // The lock makes each suggestion as slow as the test needs.
  const blocker = await pool.connect();
  onTestFinished(() => blocker.release(true));
  await blocker.query("begin; lock table threadline.members");
  const busy = as(context, { workspace: "busy", subject: "bo" });
  const suggestions = Array.from({ length: 300 }, () => busy.listMembers({ q: "absent", limit: 20 }));
  await expect.poll(async () => (await blocker.query(waitingFor("members"))).rowCount).toBeGreaterThan(0);

  expect(pool.waitingCount).toBe(0);
  const quiet = as(context, { workspace: "quiet", subject: "bo" });
  expect(await quiet.listComments({ ...RUN_1, limit: 20 })).toMatchObject({ comments: [{ id: comment.id }] });
  await blocker.query("commit");
  expect(await Promise.all(suggestions)).toMatchObject(Array(300).fill({ members: [] }));
});

it.skipIf(!hasPostgres)("serves a workspace while 100 new ones wait to be made", async () => {
  const pool = await postgresPool();
  const context = serverOver(persistenceOn(pool).stores);
  await post(context, "quiet");

  const blocker = await pool.connect();
  onTestFinished(() => blocker.release(true));
  await blocker.query("begin; lock table threadline.consumers");
  const firstPosts = Array.from({ length: 100 }, (_, n) => post(context, `new-${n}`));
  await expect.poll(async () => (await blocker.query(waitingFor("consumers"))).rowCount).toBeGreaterThan(0);

  expect(pool.waitingCount).toBe(0);
  await post(context, "quiet");
  await blocker.query("commit");
  expect(await Promise.all(firstPosts)).toHaveLength(100);
});
