import { type Context, members, recordProfile, type Stores } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import type { Pool } from "pg";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { heldTransaction, untilBlocked } from "../support/held-transaction.ts";
import { post, serverOver } from "../support/post.ts";
import { tablesNaming } from "../support/tables.ts";
import { as, runFeed } from "../support/use-cases.ts";

describe.skipIf(!hasPostgres)("interleaved transactions", () => {
  let pool: Pool;
  let stores: Stores;
  let server: Context;
  let workspace: string;
  let root: Comment;

  beforeAll(async () => {
    pool = await postgresPool();
    stores = persistenceOn(pool).stores;
    server = serverOver(stores);
  });

  beforeEach(async () => {
    workspace = newWorkspace();
    root = await post(server, workspace);
  });

  const anotherServer = () => serverOver(persistenceOn(pool).stores);
  const host = (on: Context) => as(on, { workspace, subject: "host" });
  const remaining = async () => (await stores.comments.list(workspace, { ...RUN_1, limit: 500 })).items;
  const log = (after = 0) => stores.changes.read(workspace, after, 1000);

  it("deletes, and logs, a reply that commits while the delete waits", async () => {
    const slow = await heldTransaction(pool);
    const reply = await post(slow.context, workspace, { parentId: root.id });
    const removal = host(server).deleteComment(root);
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
    await host(slow.context).deleteComment(root);
    const batch = Promise.allSettled(
      [{ parentId: root.id }, { body: "Other" }].map((draft) => post(server, workspace, draft)),
    );
    await untilBlocked(pool);
    await slow.commit();

    const [refused, stored] = await batch;
    expect(refused).toMatchObject({ reason: { code: "BAD_REQUEST" } });
    expect(await remaining()).toEqual([stored.value]);
  });

  it("shows no change beyond a slow commit, so a cursor cannot pass it", async () => {
    const slow = await heldTransaction(pool);
    const first = await post(slow.context, workspace);
    const fast = post(server, workspace);
    await untilBlocked(pool);
    expect(await log(1)).toEqual([]);

    await slow.commit();
    const second = await fast;
    expect(await log(1)).toMatchObject([
      { seq: 2, commentId: first.id },
      { seq: 3, commentId: second.id },
    ]);
  });

  it("takes the counter before any row, so writers cannot deadlock", async () => {
    const holder = await heldTransaction(pool);
    await holder.query("select from threadline.workspaces where workspace = $1 for no key update", [workspace]);
    const writes = Promise.allSettled([
      host(server).deleteComment(root),
      post(anotherServer(), workspace, { parentId: root.id }),
    ]);
    await untilBlocked(pool, 2);

    const rows = await holder.query("select from threadline.comments where workspace = $1 for update nowait", [
      workspace,
    ]);
    await holder.commit();
    expect((await writes)[0].status).toBe("fulfilled");
    expect(rows.rowCount).toBe(1);
    expect(await remaining()).toEqual([]);
  });

  it("never holds up another workspace", async () => {
    const slow = await heldTransaction(pool);
    await post(slow.context, workspace);
    const queued = Promise.allSettled(Array.from({ length: 30 }, () => host(server).deleteComment(root)));
    await untilBlocked(pool);
    expect(await post(server, newWorkspace())).toBeDefined();
    await slow.commit();
    expect((await queued).filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  });

  it("erases a post that was committing when the erasure began", async () => {
    const slow = await heldTransaction(pool);
    await post(slow.context, workspace, { author: "zed" });
    const erasure = host(server).eraseMember({ subject: "zed" });
    await untilBlocked(pool);
    await slow.commit();
    await erasure;
    expect(await tablesNaming(stores, workspace, "zed")).toEqual([]);
  });

  it("refuses a post, and drops a notification, that waited behind an erasure", async () => {
    await as(server, { workspace, subject: "zed" }).setFollow({ ...RUN_1, state: "following" });
    await post(server, workspace);
    const slow = await heldTransaction(pool);
    await host(slow.context).eraseMember({ subject: "zed" });
    const late = Promise.allSettled([post(server, workspace, { author: "zed" }), runFeed(stores, workspace)]);
    await untilBlocked(pool, 2);
    await slow.commit();

    expect(await late).toMatchObject([{ reason: { data: { reason: "erased" } } }, { status: "fulfilled" }]);
    expect(await tablesNaming(stores, workspace, "zed")).toEqual([]);
  });

  const sign = (on: Context, name: string, issuedAt: number) =>
    recordProfile(on, { workspace, subject: "cy", role: "member", name, issuedAt });
  const profileOfCy = (on = server) => on.read(workspace).get(members.byKey({ subject: "cy" }));

  /** A renewal is a background write, so `sign` does not wait for it. */
  async function renew(on: Context, issuedAt: number) {
    await sign(on, "Cy", issuedAt);
    await expect.poll(() => profileOfCy(on)).toMatchObject({ asOf: issuedAt });
  }

  it("takes a newer token for a known profile without waiting for the counter", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await post(slow.context, workspace);
    await Promise.all([sign(server, "Cy", 30), sign(server, "Cy", 15)]);
    await slow.commit();
    await sign(server, "Stale", 20);
    expect(await profileOfCy()).toMatchObject({ name: "Cy", asOf: 30 });
  });

  it("lets the newest token win over a rename that is committing", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.context, "Stale", 20);
    await sign(server, "Cy", 30);
    await untilBlocked(pool);
    await slow.commit();
    await expect.poll(() => profileOfCy()).toMatchObject({ name: "Cy", asOf: 30 });
  });

  it("lets the newest token win over a rename that commits after its profile was read", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await slow.query("lock table threadline.members in share mode");
    await sign(server, "Cy", 30);
    await untilBlocked(pool);
    await sign(slow.context, "Stale", 20);
    await slow.commit();
    await expect.poll(() => profileOfCy()).toMatchObject({ name: "Cy", asOf: 30 });
  });

  it("refuses a rename that is older than a renewal which is committing", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await renew(slow.context, 30);
    const stale = sign(server, "Stale", 20);
    await untilBlocked(pool);
    await slow.commit();
    await stale;
    expect(await profileOfCy()).toMatchObject({ name: "Cy" });
  });

  it("deletes a workspace's profile that is being renewed", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await renew(slow.context, 20);
    const deletion = host(server).deleteWorkspace();
    await untilBlocked(pool);
    await slow.commit();
    await deletion;
    expect(await profileOfCy()).toBeUndefined();
  });

  it("keeps a lookup of thousands of subjects out of the query that workspaces share", async () => {
    await sign(server, "Cy", 10);
    const many = ["cy", ...Array.from({ length: 1_500 }, (_, n) => `nobody-${n}`)];
    const lookUp = (where: string, subjects: string[]) =>
      server.read(where).getAll(subjects.map((subject) => members.byKey({ subject })));
    const holder = await heldTransaction(pool);
    await holder.query("lock table threadline.members");
    const found = Promise.all([lookUp(workspace, many), lookUp(newWorkspace(), ["cy"])]);
    await untilBlocked(pool, 2).finally(holder.commit);
    expect(await found).toEqual([[{ subject: "cy", name: "Cy", asOf: 10 }], []]);
  });

  it("renews a profile while another workspace's renewal waits", async () => {
    await sign(server, "Cy", 10);
    const slow = await heldTransaction(pool);
    await sign(slow.context, "Renamed", 20);
    await sign(server, "Cy", 30);
    await untilBlocked(pool);

    workspace = newWorkspace();
    await sign(server, "Cy", 10);
    await renew(server, 20).finally(slow.commit);
  });

  it("sends no NOTIFY from a write's transaction", async () => {
    const write = await heldTransaction(pool);
    await post(write.context, workspace);
    await host(write.context).deleteComment(root);
    // PostgreSQL checks for a pending NOTIFY before it checks whether prepared transactions are on.
    const outcome = await write.query("prepare transaction 'probe'").catch((error) => error.message);
    await write.commit();
    if (typeof outcome !== "string") await pool.query("rollback prepared 'probe'");
    expect(String(outcome)).not.toMatch("NOTIFY");
  });

  it("keeps the log whole when many servers start a workspace, reply and delete at once", async () => {
    workspace = newWorkspace();
    const servers = Array.from({ length: 4 }, anotherServer);
    const unlessOrphaned = (error: Error) => expect(error.message).toBe("Parent comment not found.");
    await Promise.all(
      servers.map(async (own) => {
        for (let round = 0; round < 15; round++) {
          const parent = await post(own, workspace);
          const replies = servers.map((each) => post(each, workspace, { parentId: parent.id }).catch(unlessOrphaned));
          await Promise.all([...replies, new Promise(setImmediate).then(() => host(own).deleteComment(parent))]);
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
