import { mentionConsumer } from "@threadline/application";
import { describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, poolFor, tablesHolding, tablesNaming } from "../support/databases.ts";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { push } from "../support/github-payloads.ts";
import { postWebhook, WEBHOOK_SECRET } from "../support/github-webhook.ts";
import { populate } from "../support/populate.ts";
import { startReceiver } from "../support/receiver.ts";
import { serverWith } from "../support/server.ts";
import { openStream } from "../support/streams.ts";
import { overHttp } from "../support/transports.ts";
import { contextOver } from "../support/use-cases.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({
  THREADLINE_ENCRYPTION_KEY: "k".repeat(32),
  THREADLINE_WEBHOOK_ALLOWED_NETWORKS: "127.0.0.1/32",
});
const t = useWorkspace(server);

it("stops a deactivated member's token and stream at once, on every server, and can undo that", async () => {
  const { url } = hasPostgres ? await serverWith(server.env) : server;
  const there = await overHttp(url, { workspace: t.workspace });
  const comment = await there.createComment({ ...RUN_1, body: "History" });
  const stream = await openStream(url, { workspace: t.workspace }, "resource=run:1");

  await t.host.deactivateMember({ subject: "bo" });
  await expect(there.listComments(RUN_1)).rejects.toMatchObject({
    code: "UNAUTHENTICATED",
    data: { reason: "deactivated" },
  });
  await t.ana.createComment({ ...RUN_1, body: "After" });
  await stream.ended;
  expect(stream.changes()).toEqual([]);

  await t.host.reactivateMember({ subject: "bo" });
  expect((await there.listComments(RUN_1)).comments[0]).toEqual(comment);
});

it("refuses an erased person's earlier tokens, so the profile does not come back", async () => {
  const now = Math.floor(Date.now() / 1000);
  await t.host.eraseMember({ subject: "zed" });
  for (const iat of [now - 1, undefined]) {
    await expect((await t.as({ sub: "zed", name: "Zed", iat })).getCaller()).rejects.toMatchObject({
      data: { reason: "erased" },
    });
  }
  expect(await t.host.listMembers()).toEqual({ members: [] });
  expect(await (await t.as({ sub: "zed", iat: now + 60 })).getCaller()).toMatchObject({ subject: "zed" });
  await expect((await t.as({ sub: "[erased]" })).getCaller()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
});

it("answers 410 to a deleted workspace's tokens and deliveries, and ends its streams", async () => {
  await t.host.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  await t.post();
  await t.bo.listComments(RUN_1);
  const stream = await openStream(server.url, { workspace: t.workspace });
  await t.host.deleteWorkspace();
  await t.host.deleteWorkspace();

  for (const attempt of [() => t.bo.listComments(RUN_1), t.post])
    await expect(attempt()).rejects.toMatchObject({ code: "GONE" });
  await expect(t.bo.deleteWorkspace()).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect((await postWebhook(server.url, t.workspace, push(1))).status).toBe(410);
  await stream.ended;
});

describe.skipIf(!hasPostgres)("in the database", () => {
  async function letZedInAsGuest() {
    await t.host.syncMembers({ members: [{ subject: "zed", name: "Zed", guest: true }] });
    await (await t.as({ sub: "zed", guest: true, resources: ["run:CANARY"] })).getCaller();
    await t.host.setGroup({ id: "team", name: "Team", members: ["zed", "cy"] });
    const zed = { subject: "zed", role: "member" };
    await t.host.setAccess({
      resources: [
        { ...RUN_1, grants: [zed, { group: "team", role: "viewer" }] },
        { ...RUN_2, grants: [zed] },
      ],
    });
    await t.host.setWorkspaceSettings({ defaultAccess: "closed" });
    // Zed misses the first of these, and is handed to onMention for the second.
    for (const resourceId of ["hidden", "1"]) {
      await t.host.createComment({ resourceType: "run", resourceId, body: "Hello", mentions: ["zed"] });
    }
    const { stores } = persistenceOn(poolFor(server.env.DATABASE_URL));
    const changes = await stores.changes.read(t.workspace, 0, 1_000);
    await mentionConsumer(contextOver(stores), "host", () => {}).consume(t.workspace, changes);
  }

  it("keeps nothing of an erased person, in any table", async () => {
    const pool = poolFor(server.env.DATABASE_URL);
    await populate(persistenceOn(pool).stores, t.workspace);
    const holding = () => tablesNaming(pool, "zed", t.workspace);
    const withoutRules = (await holding()).length;
    expect(withoutRules).toBeGreaterThan(7);
    await letZedInAsGuest();
    expect((await holding()).length, "grants, group members, guests and mentions").toBeGreaterThanOrEqual(
      withoutRules + 5,
    );

    await t.host.eraseMember({ subject: "zed" });
    expect([await holding(), await tablesHolding(pool, "CANARY")]).toEqual([[], []]);
    expect((await t.host.getAccess(RUN_1)).grants).toEqual([{ group: "team", role: "viewer" }]);
    expect((await t.host.getAccess(RUN_2)).grants, "it stays private").toEqual([]);
    expect((await t.host.listGroupMembers({ id: "team" })).members).toMatchObject([{ subject: "cy" }]);
  });

  it("keeps nothing of a deleted workspace but its tombstone, in any table of the catalog", async () => {
    const pool = poolFor(server.env.DATABASE_URL);
    await t.host.createWebhook({ url: (await startReceiver()).url, events: ["comment.created"] });
    await t.host.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
    await populate(persistenceOn(pool).stores, t.workspace);
    await letZedInAsGuest();
    await (await t.as({ sub: "bot", agent: true })).listNotifications();
    await postWebhook(server.url, t.workspace, ["push", {}]);
    await t.host.reprojectGitHub();
    await pool.query(
      `insert into threadline.github_sources (workspace, repository_id, next_poll_at, source) values ($W, 1, 'infinity', '{}');
      insert into threadline.github_tasks values ($W, 1, 1, 'item');
      insert into threadline.github_runs values ($W, gen_random_uuid(), now(), '{}');
      insert into threadline.github_digests values ($W, '1/1', 'rest.issue', '');
      insert into threadline.group_deletions values ($W, 'gone', gen_random_uuid());
      insert into threadline.backlog values ($W, 1, 0, '[]');
      insert into threadline.import_trials
        values ($W, gen_random_uuid(), gen_random_uuid(), null, gen_random_uuid(), now(), 1, '', '')`.replaceAll(
        "$W",
        `'${t.workspace}'`,
      ),
    );
    // So that a table which is added later must be filled here, and then must be emptied.
    const perWorkspace = await pool.query(`select table_name from information_schema.columns
      where table_schema = 'threadline' and column_name = 'workspace' order by table_name collate "C"`);
    await t.host.purgeResource({ resourceType: "run", resourceId: "gone" });
    await expect
      .poll(async () => (await tablesHolding(pool, t.workspace)).sort())
      .toEqual(perWorkspace.rows.map((row) => row.table_name));

    await t.host.deleteWorkspace();
    expect(await tablesHolding(pool, t.workspace)).toEqual(["workspaces"]);
  });

  it("finishes a deletion that a crash cut short", async () => {
    const pool = poolFor(server.env.DATABASE_URL);
    await t.post();
    await persistenceOn(pool).stores.workspaces.markDeleted(t.workspace);
    await serverWith(server.env);
    await expect.poll(() => tablesHolding(pool, t.workspace)).toEqual(["workspaces"]);
  });
});
