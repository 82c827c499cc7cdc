import { randomUUID } from "node:crypto";
import { type Context, hashKey, keyed, type LeasedCursor, type Stores } from "@threadline/application";
import type { Pool } from "pg";
import { beforeAll, describe, expect, it } from "vitest";
import { commitFor, step } from "../support/commits.ts";
import { hasPostgres, persistenceOn, poolFor, postgresPool } from "../support/databases.ts";
import { NOON, newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { heldTransaction, untilBlocked } from "../support/held-transaction.ts";
import { post, serverOver } from "../support/post.ts";
import { tableNamed } from "../support/tables.ts";

// A commit compares versions once it has its snapshot and before it locks the counter, so this can stop it there.
const PAUSING_COMPARISON = `
  create schema pausing;
  create function pausing.equals(bigint, bigint) returns boolean language plpgsql as $$
    begin perform pg_advisory_xact_lock_shared(1); return int8eq($1, $2); end $$;
  create operator pausing.= (leftarg = bigint, rightarg = bigint, function = pausing.equals)`;

describe.skipIf(!hasPostgres)("commits that workspaces share", () => {
  let pool: Pool;
  let stores: Stores;
  let server: Context;

  beforeAll(async () => {
    pool = await postgresPool();
    stores = persistenceOn(pool).stores;
    server = serverOver(stores);
  });

  async function startWorkspaces(count: number) {
    const workspaces = Array.from({ length: count }, newWorkspace);
    for (const workspace of workspaces) await post(server, workspace);
    return workspaces;
  }

  it("stores the posts of many workspaces in one transaction, without those of one that is locked", async () => {
    const [locked, ...free] = await startWorkspaces(5);
    const slow = await heldTransaction(pool);
    await post(slow.context, locked);
    const [waiting, ...others] = [locked, ...free].map((workspace) => post(server, workspace));
    await Promise.all(others);
    await untilBlocked(pool);
    await slow.commit();
    await waiting;

    const transactions = "select distinct xmin::text from threadline.changes where workspace = any ($1) and seq = 2";
    expect((await pool.query(transactions, [free])).rows).toHaveLength(1);
    expect((await stores.changes.head(locked)).seq).toBe(3);
  });

  describe("a consumer that catches up", () => {
    async function caughtUp() {
      const consumer = randomUUID();
      await stores.cursors.register(consumer);
      const [workspace] = await startWorkspaces(1);
      const lease = async () =>
        (await stores.cursors.lease(consumer, 100, 60_000)).find((cursor) => cursor.workspace === workspace);
      return { workspace, lease, cursor: { ...(await lease()), position: 1 } as LeasedCursor };
    }

    it("stays awake while a commit holds the counter", async () => {
      const { workspace, lease, cursor } = await caughtUp();
      const slow = await heldTransaction(pool);
      await post(slow.context, workspace);
      await stores.cursors.release(cursor, "whenBehind");
      await slow.commit();
      expect(await lease()).toMatchObject({ position: 1 });
    });

    it("is woken by a commit that came while it was falling asleep", async () => {
      const { workspace, lease, cursor } = await caughtUp();
      const slow = await heldTransaction(pool);
      await slow.stores.cursors.release(cursor, "whenBehind");
      const posted = post(server, workspace);
      await untilBlocked(pool);
      await slow.commit();
      await posted;
      expect(await lease()).toMatchObject({ position: 1 });
    });

    it("is woken by a commit whose statement began before it fell asleep", async () => {
      const { workspace, lease, cursor } = await caughtUp();
      await pool.query(PAUSING_COMPARISON);
      const [pause, slow] = [await heldTransaction(pool), await heldTransaction(pool)];
      await pause.query("select pg_advisory_xact_lock(1)");
      await slow.query("set local search_path = pausing, pg_catalog");
      const posted = post(slow.context, workspace);
      await untilBlocked(pool);
      await stores.cursors.release(cursor, "whenBehind");
      expect(await lease()).toBeUndefined();

      await pause.commit();
      await posted;
      await slow.commit();
      expect(await lease()).toMatchObject({ position: 1 });
    });
  });

  it("loads and stores every combination of seven tables with a bounded number of statements", async () => {
    // One connection, which then has every statement that was prepared.
    const single = poolFor(pool.options.connectionString as string);
    single.options.max = 1;
    const { tables } = persistenceOn(single).stores;
    const resource = keyed(RUN_1);
    const rowsFor = (subject: string, id = hashKey(subject)) => ({
      members: { subject, asOf: 1 },
      memberStatuses: { key: id, deactivated: true },
      receipts: { key: id, fingerprint: "f", id, createdAt: NOON },
      readers: { resourceKey: resource.resourceKey, subject, authored: 1, read: 2 },
      unreadCounts: { recipient: subject, writeId: 0, unread: 1 },
      follows: { ...resource, target: id, subject, state: "muted" },
      githubLinks: { ...resource, item: subject },
    });

    const workspace = newWorkspace();
    for (let combination = 1; combination < 2 ** 7; combination++) {
      const chosen = Object.entries(rowsFor(`u${combination}`))
        .filter((_entry, bit) => combination & (1 << bit))
        .map(([name, row]) => ({ table: tableNamed(name), key: row }));
      const rowSteps = chosen.map(({ table, key }) => step("insert", table, key));
      expect(await tables.commit(await commitFor(tables, workspace, { rowSteps }))).toBe(true);
      expect((await tables.load(workspace, chosen)).rows).toEqual(chosen.map(({ key }) => [key]));
    }
    expect(await tables.countBy(workspace, tableNamed("members"), {}, [])).toEqual([{ count: 64 }]);
    // A statement for each combination would make 254.
    expect((await single.query("select from pg_prepared_statements")).rowCount).toBeLessThan(160);
  });
});
