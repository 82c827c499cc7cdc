import { expect, it } from "vitest";
import { createDatabase } from "../../packages/persistence-pg/src/database/database.ts";
import { prune } from "../../packages/persistence-pg/src/retention.ts";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { aComment } from "../support/fixtures.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

it("prunes old changes and receipts, but never past a live consumer", async () => {
  const pool = await anyPool();
  const { comments, changes, receipts } = persistenceOn(pool).stores;
  for (const [index, days] of [10, 9, 8, 1].entries()) {
    await comments.add(aComment("acme", { createdAt: daysAgo(days) }), {
      subject: "bo",
      key: `${index}`,
      fingerprint: "",
    });
  }
  await pool.query(
    "update threadline.receipts set created_at = (select created_at from threadline.comments where id = receipts.id)",
  );
  await pool.query(`insert into threadline.consumer_cursors (workspace, consumer, position, paused_at)
    values ('acme', 'slow', 1, now() - interval '29 days')`);
  async function retained() {
    await prune(createDatabase(pool, { preparedStatements: false }), new AbortController().signal);
    return (await changes.read("acme", 0, 10)).map(({ seq }) => seq);
  }

  expect(await retained()).toEqual([2, 3, 4]);
  await pool.query("update threadline.consumer_cursors set paused_at = now() - interval '31 days'");
  expect(await retained()).toEqual([4]);
  expect(await receipts.find("acme", "bo", "2")).toBeUndefined();
  expect(await receipts.find("acme", "bo", "3")).toBeDefined();
});
