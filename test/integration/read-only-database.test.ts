import { describe, expect, it } from "vitest";
import { hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { serverWith } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";

/** The setting reaches only new connections, so they keep to what they found, as they do in a failover. */
async function serverOnReadOnly() {
  const DATABASE_URL = await postgresUrl();
  const name = new URL(DATABASE_URL).pathname.slice(1);
  const pool = poolFor(`${DATABASE_URL}?options=-c%20default_transaction_read_only%3Doff`);
  const { url } = await serverWith({ DATABASE_URL });
  const as = (claims: object) => overHttp(url, { workspace: "acme", ...claims });
  const bo = await as({});
  const comment = await bo.createComment({ ...RUN_1, body: "Before" });
  await (await as({ sub: "host", roles: ["service"] })).deactivateMember({ subject: "di" });

  await pool.query(`alter database ${name} set default_transaction_read_only = on`);
  await pool.query(`select pg_terminate_backend(pid, 5000) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()`);
  const readiness = async () => (await fetch(`${url}/readyz`)).json();
  await expect.poll(readiness).toMatchObject({ code: "UNAVAILABLE", message: expect.stringContaining("read-only") });
  const makeWritable = () => pool.query(`alter database ${name} reset default_transaction_read_only`);
  return { as, bo, comment, readiness, makeWritable };
}

describe.skipIf(!hasPostgres)("on a read-only database", () => {
  it("writes get 503, and work again by themselves once new connections can write", async () => {
    const { bo, readiness, makeWritable } = await serverOnReadOnly();
    const post = () => bo.createComment({ ...RUN_1, body: "After" });
    await expect(post()).rejects.toMatchObject({ code: "UNAVAILABLE", data: { retryAfterSeconds: 1 } });
    await makeWritable();
    await expect.poll(readiness).toEqual({ status: "ok" });
    await expect.poll(post).toMatchObject({ body: "After" });
  });

  it("a new token reads what it may and no more, and its profile is stored later", async () => {
    const { as, bo, comment, makeWritable } = await serverOnReadOnly();
    const ana = await as({ sub: "ana", name: "Ana" });
    expect(await ana.listComments(RUN_1)).toEqual({ comments: [comment] });
    expect(await ana.getCaller()).toMatchObject({ subject: "ana" });
    expect(await (await as({ sub: "bot", agent: true })).listNotifications()).toMatchObject({ unreadCount: 0 });
    await expect((await as({ sub: "gus", guest: true })).listComments(RUN_1)).rejects.toMatchObject({
      code: "NOT_FOUND",
    });
    await expect((await as({ sub: "di", name: "Di" })).listComments(RUN_1)).rejects.toThrow(/deactivated/);

    await makeWritable();
    const members = () => ana.listComments(RUN_1).then(() => bo.listMembers());
    await expect.poll(async () => (await members()).members).toContainEqual(expect.objectContaining({ name: "Ana" }));
  });
});
