import { setTimeout } from "node:timers/promises";
import type { Stores } from "@threadline/application";
import { ProfilePolicy } from "@threadline/domain";
import type { Pool } from "pg";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { aComment, BY_BO, NOON, newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { heldTransaction, untilBlocked } from "../support/held-transaction.ts";

describe.skipIf(!hasPostgres)("interleaved transactions", () => {
  let pool: Pool;
  let stores: Stores;
  let workspace: string;
  let root: ReturnType<typeof aComment>;

  beforeAll(async () => {
    pool = await postgresPool();
    stores = persistenceOn(pool).stores;
  });

  beforeEach(async () => {
    workspace = newWorkspace();
    root = aComment(workspace);
    await stores.comments.add(root);
  });

  const remaining = async () => (await stores.comments.list(workspace, { ...RUN_1, limit: 500 })).items;
  const log = (after = 0) => stores.changes.read(workspace, after, 1000);

  it("deletes, and logs, a reply that commits while the delete waits", async () => {
    const reply = aComment(workspace, { parentId: root.id });
    const slow = await heldTransaction(pool);
    await slow.stores.comments.add(reply);
    const removal = stores.comments.remove(workspace, root.id, BY_BO);
    await untilBlocked(pool);
    await slow.commit();
    await removal;

    expect(await remaining()).toEqual([]);
    expect(await log(2)).toMatchObject([
      { kind: "comment.deleted", commentId: reply.id },
      { kind: "comment.deleted", commentId: root.id },
    ]);
  });

  it("refuses a reply that waited behind its parent's delete, and stores the rest of its batch", async () => {
    const slow = await heldTransaction(pool);
    await slow.stores.comments.remove(workspace, root.id, BY_BO);
    const other = aComment(workspace);
    const batch = Promise.all([aComment(workspace, { parentId: root.id }), other].map((c) => stores.comments.add(c)));
    await untilBlocked(pool);
    await slow.commit();

    expect(await batch).toEqual([undefined, other]);
    expect(await remaining()).toEqual([other]);
  });

  it("shows no change beyond a slow commit, so a cursor cannot pass it", async () => {
    const [first, second] = [aComment(workspace), aComment(workspace)];
    const slow = await heldTransaction(pool);
    await slow.stores.comments.add(first);
    const fast = stores.comments.add(second);
    await untilBlocked(pool);
    expect(await log(1)).toEqual([]);

    await slow.commit();
    await fast;
    expect(await log(1)).toMatchObject([
      { seq: 2, commentId: first.id },
      { seq: 3, commentId: second.id },
    ]);
  });

  it("takes the counter before any row, so writers cannot deadlock", async () => {
    const holder = await heldTransaction(pool);
    await holder.query("select threadline.lock_workspace($1)", [workspace]);
    const writes = Promise.all([
      stores.comments.remove(workspace, root.id, BY_BO),
      stores.comments.add(aComment(workspace, { parentId: root.id })),
    ]);
    await untilBlocked(pool, 2);

    const rows = await holder.query("select from threadline.comments where workspace = $1 for update nowait", [
      workspace,
    ]);
    await holder.commit();
    await writes;
    expect(rows.rowCount).toBe(1);
  });

  it("never holds up another workspace", async () => {
    const slow = await heldTransaction(pool);
    await slow.stores.comments.add(aComment(workspace));
    const queued = Array.from({ length: 30 }, () => stores.comments.remove(workspace, root.id, BY_BO));
    await untilBlocked(pool);
    expect(await stores.comments.add(aComment(newWorkspace()))).toBeDefined();
    await slow.commit();
    await Promise.all(queued);
  });

  const sign = (on: Stores, name: string, issuedAt: number) =>
    on.members.update(workspace, [
      {
        subject: "cy",
        apply: (known) =>
          ProfilePolicy.fromToken(known, { workspace, subject: "cy", role: "member", name, issuedAt }, NOON),
      },
    ]);
  const nameOfCy = async () => (await stores.members.get(workspace, ["cy"]))[0]?.name;

  it("takes a newer token for a known profile without the counter", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await slow.stores.comments.add(aComment(workspace));
    await Promise.all([sign(stores, "Cy", 30), sign(stores, "Cy", 15)]);
    await slow.commit();
    await sign(stores, "Stale", 20);
    expect(await nameOfCy()).toBe("Cy");
  });

  it("lets the newest token win over a rename that is committing", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.stores, "Stale", 20);
    const newest = sign(stores, "Cy", 30);
    await untilBlocked(pool);
    await slow.commit();
    await newest;
    expect(await nameOfCy()).toBe("Cy");
  });

  it("lets the newest token win over a rename that commits after its profile was read", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await slow.query("lock table threadline.members in share mode");
    const newest = sign(stores, "Cy", 30);
    await untilBlocked(pool);
    await sign(slow.stores, "Stale", 20);
    await slow.commit();
    await newest;
    expect(await nameOfCy()).toBe("Cy");
  });

  it("refuses a rename that is older than a renewal which is committing", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.stores, "Cy", 30);
    const stale = sign(stores, "Stale", 20);
    await untilBlocked(pool);
    await slow.commit();
    await stale;
    expect(await nameOfCy()).toBe("Cy");
  });

  it("deletes a workspace's profile that is being renewed", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.stores, "Cy", 20);
    const deletion = stores.members.deleteTenant(workspace);
    await untilBlocked(pool);
    await slow.commit();
    await deletion;
    expect(await nameOfCy()).toBeUndefined();
  });

  it("keeps a lookup of thousands of subjects out of the query that workspaces share", async () => {
    await sign(stores, "Cy", 10);
    const many = ["cy", ...Array.from({ length: 2_000 }, (_, n) => `nobody-${n}`)];
    const holder = await heldTransaction(pool);
    await holder.query("lock table threadline.members");
    const found = Promise.all([stores.members.get(workspace, many), stores.members.get(newWorkspace(), ["cy"])]);
    await untilBlocked(pool, 2).finally(holder.commit);
    expect(await found).toEqual([[{ subject: "cy", name: "Cy" }], []]);
  });

  it("renews a profile while another workspace's renewal waits for its row", async () => {
    await sign(stores, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.stores, "Renamed", 20);
    const waiting = sign(stores, "Cy", 30);
    await untilBlocked(pool);

    workspace = newWorkspace();
    await sign(stores, "Cy", 10);
    const outcome = await Promise.race([sign(stores, "Cy", 20), setTimeout(5_000, "It waited")]);
    await slow.commit();
    await waiting;
    expect(outcome).toBeUndefined();
  });

  it("sends no NOTIFY from a write's transaction", async () => {
    const write = await heldTransaction(pool);
    await write.stores.comments.add(aComment(workspace));
    await write.stores.comments.remove(workspace, root.id, BY_BO);
    // PostgreSQL checks for a pending NOTIFY before it checks whether prepared transactions are on.
    const outcome = await write.query("prepare transaction 'probe'").catch((error) => error.message);
    await write.commit();
    if (typeof outcome !== "string") await pool.query("rollback prepared 'probe'");
    expect(String(outcome)).not.toMatch("NOTIFY");
  });

  it("keeps the log whole when many servers start a workspace, reply and delete at once", async () => {
    workspace = newWorkspace();
    const servers = Array.from({ length: 4 }, () => persistenceOn(pool).stores.comments);
    await Promise.all(
      servers.map(async (own) => {
        for (let round = 0; round < 15; round++) {
          const parent = aComment(workspace);
          await own.add(parent);
          const replies = servers.map((server) => server.add(aComment(workspace, { parentId: parent.id })));
          await Promise.all([
            ...replies,
            new Promise(setImmediate).then(() => own.remove(workspace, parent.id, BY_BO)),
          ]);
        }
      }),
    );

    const changes = await log();
    const idsOf = (kind: string) => new Set(changes.filter((c) => c.kind === kind).map((c) => c.commentId));
    expect(await remaining()).toEqual([]);
    expect(changes.map((change) => change.seq)).toEqual(changes.map((_, index) => index + 1));
    expect(idsOf("comment.deleted")).toEqual(idsOf("comment.created"));
  });
});
