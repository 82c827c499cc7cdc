import { encodeCursor, PROJECTION_GENERATION } from "@threadline/application";
import { beforeEach, describe, expect, it } from "vitest";
import { embeddedFolder, hasPostgres, poolFor, tablesHolding } from "../support/databases.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import {
  comment,
  type Event,
  iso,
  issue,
  issueComment,
  issues,
  MERGED,
  pullRequest,
  push,
  review,
  reviewed,
} from "../support/github-payloads.ts";
import { postWebhook, WEBHOOK_SECRET } from "../support/github-webhook.ts";
import { serverWith } from "../support/server.ts";
import { threadline } from "../support/server-process.ts";
import { openStream } from "../support/streams.ts";
import { overHttp, overMcp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_ENCRYPTION_KEY: "k".repeat(32) });
const t = useWorkspace(server);
const deliver = (event: Event, options = {}) => postWebhook(server.url, t.workspace, event, options);
const opened = issues("opened", issue(0, { title: "Größe + 100% & more" }));
const ITEM = { repositoryId: 1, number: 1 };

beforeEach(async () => void (await t.host.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET, token: "ghp_CANARY" })));

it("stores nothing that is unsigned, signed for another workspace, or without an id", async () => {
  expect((await deliver(opened, { secret: "wrong" })).status).toBe(401);
  expect((await deliver(opened, { headers: { "x-hub-signature-256": "" } })).status).toBe(401);
  for (const other of [newWorkspace(), "a\0"]) expect((await postWebhook(server.url, other, opened)).status).toBe(401);
  expect(await deliver(opened, { headers: { "x-github-delivery": "" } })).toMatchObject({
    status: 400,
    data: { reason: "missing_delivery_id" },
  });
  const unnamed = { headers: { "x-github-event": "not an event" } };
  expect(await deliver(opened, unnamed)).toMatchObject({ status: 400, data: { reason: "missing_event" } });
  expect((await deliver(opened, { ...unnamed, secret: "wrong" })).status).toBe(401);
  expect(await t.bo.getGitHubStatus()).toEqual({
    ...(await t.bo.getGitHubStatus()),
    connection: { webhookPath: `/github/webhook/${t.workspace}`, hasWebhookSecret: true, hasToken: true },
    deliveries: { applied: 0, duplicate: 0, ignored: 0, pending: 0, quarantined: 0 },
  });
  expect(await deliver(["issues", {}])).toMatchObject({ status: 400, message: expect.stringContaining("repository") });
});

it("gives a form the same rows as JSON, and takes a large payload", async () => {
  expect(await deliver(opened, { form: true })).toEqual({ status: 200, outcome: "applied" });
  const fromForm = await t.bo.listGitHubItems(ITEM);
  await deliver([opened[0], { ...opened[1], padding: "x".repeat(3_000_000) }]);
  expect(fromForm.items).toMatchObject([{ title: "Größe + 100% & more" }]);
  expect(await t.bo.listGitHubItems(ITEM)).toEqual(fromForm);
});

it.each([overHttp, overMcp])("pages and filters the read model (%#)", async (connect) => {
  const events = [
    opened,
    pullRequest("closed", issue(10, { number: 2, ...MERGED, labels: [{ name: "bug" }] })),
    push(1),
    push(2),
  ];
  for (const event of [
    ...events,
    issueComment("created", comment(1)),
    reviewed("submitted", review(), issue(0, { number: 2 })),
  ])
    await deliver(event);
  const reader = await connect(server.url, { workspace: t.workspace, roles: [] });
  const numbers = async (query: object) =>
    (await reader.listGitHubItems({ repositoryId: 1, ...query })).items.map(({ number }) => number);

  const { nextCursor: cursor } = await reader.listGitHubItems({ repositoryId: 1, limit: 1 });
  for (const query of [{ cursor }, { kind: "issue" }, { state: "open" }]) expect(await numbers(query)).toEqual([1]);
  for (const query of [{ merged: true }, { label: "bug" }, { number: 2 }]) expect(await numbers(query)).toEqual([2]);
  expect((await reader.listGitHubRepositories({ fullName: "ACME/repo1" })).repositories).toMatchObject([{ id: 1 }]);
  expect((await reader.listGitHubComments({ ...ITEM, number: 2, kind: "review" })).comments).toMatchObject([
    { state: "approved" },
  ]);
  expect((await reader.listGitHubPushes({ ref: "refs/heads/main" })).pushes).toHaveLength(2);
  expect((await reader.getGitHubStatus()).tallies).toContainEqual(
    expect.objectContaining({ type: "webhook.push", count: 2 }),
  );
});

it("lets the resources claim govern items", async () => {
  for (const number of [1, 2]) await deliver(issues("opened", issue(0, { number })));
  const guest = await t.as({ roles: ["admin"], resources: ["github:1/2", "run:1"] });
  expect((await guest.listGitHubItems({ repositoryId: 1 })).items).toMatchObject([{ number: 2 }]);
  await expect(guest.listGitHubComments(ITEM)).rejects.toMatchObject({ code: "NOT_FOUND" });
  await expect(guest.linkGitHubItem({ ...RUN_1, url: "https://github.com/acme/repo1/issues/1" })).rejects.toMatchObject(
    { code: "NOT_FOUND" },
  );
  await expect(guest.listGitHubRepositories()).rejects.toMatchObject({ code: "FORBIDDEN" });
});

it("shows a linked item in a timeline, live, to those who may see both", async () => {
  await deliver(pullRequest("opened", issue(0)));
  await t.post();
  await t.bo.linkGitHubItem({ ...RUN_1, url: " github.com/Acme/Repo1/pull/1/files#r1 " });
  const claims = { workspace: t.workspace, resources: ["run:1"] };
  const [both, guest] = [
    await openStream(server.url, { workspace: t.workspace }, "resource=run:1"),
    await openStream(server.url, claims),
  ];
  await deliver(reviewed("submitted", review()));
  await deliver(pullRequest("closed", issue(10, MERGED)));
  await t.post();
  await expect.poll(both.kinds).toEqual(["github.updated", "github.updated", "comment.created"]);
  await expect.poll(guest.kinds).toEqual(["comment.created"]);

  const first = await t.bo.getTimeline({ ...RUN_1, limit: 2 });
  const rest = await t.bo.getTimeline({ ...RUN_1, cursor: first.nextCursor });
  expect(first.githubItems).toMatchObject([{ repository: "acme/repo1", merged: true }]);
  expect([...first.entries, ...rest.entries]).toMatchObject([
    { type: "github_state", state: "opened", ...ITEM },
    { type: "github_comment", comment: { kind: "review" } },
    { type: "github_state", state: "merged", at: iso(10) },
    { type: "thread" },
    { type: "thread" },
  ]);
  expect(JSON.stringify(await (await t.as(claims)).getTimeline(RUN_1))).not.toMatch(/github/i);
  await t.bo.unlinkGitHubItem({ ...RUN_1, ...ITEM });
  expect((await t.bo.getTimeline(RUN_1)).entries).toHaveLength(2);
});

it("runs a replay in the background and records it", async () => {
  await deliver(opened);
  const { id } = await t.host.reprojectGitHub({ rebuild: true });
  const done = {
    id,
    status: "succeeded",
    mode: "rebuild",
    startedBy: "host",
    counts: { "webhook.issues": 1 },
    elapsedMs: expect.any(Number),
  };
  await expect.poll(() => t.host.getGitHubReplay({ id })).toMatchObject(done);
  expect((await t.bo.getGitHubStatus()).lastReplay).toMatchObject(done);
  await expect(t.host.reprojectGitHub({ rebuild: true, prefix: "webhook.ping" })).rejects.toMatchObject({
    data: { field: "prefix" },
  });
});

it("lists replays a page at a time, newest first", async () => {
  const ids = [];
  for (let count = 0; count < 2; count++) {
    const { id } = await t.host.reprojectGitHub();
    await expect.poll(() => t.host.getGitHubReplay({ id })).toMatchObject({ status: "succeeded" });
    ids.push(id);
  }
  const first = await t.host.listGitHubReplays({ limit: 1 });
  expect(first).toMatchObject({ replays: [{ id: ids[1] }], nextCursor: expect.any(String) });
  expect(await t.host.listGitHubReplays({ limit: 1, cursor: first.nextCursor })).toEqual({
    replays: [expect.objectContaining({ id: ids[0] })],
  });
  await expect(t.host.listGitHubRuns({ cursor: encodeCursor(["no id"]) })).rejects.toMatchObject({
    data: { field: "cursor" },
  });
});

it("reprojects from the command line, beside an embedded server or without one", async () => {
  const env = { THREADLINE_DATA_DIR: await embeddedFolder() };
  const embedded = await serverWith(env);
  await (await overHttp(embedded.url, { workspace: "a/b", roles: ["admin"] })).setGitHubConnection({
    webhookSecret: WEBHOOK_SECRET,
  });
  await postWebhook(embedded.url, "a/b", opened);
  expect((await threadline(["reproject"], env)).stdout).toMatch(
    /a\/b: replayed 1 events.*wrote 0 rows.*Skipped tallies/s,
  );
  const headers = { authorization: "Operator guess a%2Fb" };
  expect((await fetch(`${embedded.url}/github/status`, { headers })).status).toBe(401);
  await embedded.stop();
  expect(await threadline(["reproject", "--rebuild", "--workspace", "a/b"], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching("Rebuilt repositories"),
  });
});

describe.skipIf(!hasPostgres)("in the database", () => {
  const query = (text: string) => poolFor(server.env.DATABASE_URL).query(text.replaceAll("$W", `'${t.workspace}'`));

  it("keeps no credential in the clear, and no deleted text or old table version", async () => {
    await deliver(issues("opened", issue(0, { body: "CANARY" })));
    const { id } = await t.host.reprojectGitHub({ rebuild: true });
    await expect.poll(() => t.host.getGitHubReplay({ id })).toMatchObject({ status: "succeeded" });
    await deliver(issues("deleted", issue(0, { body: "CANARY" })));
    for (const text of ["CANARY", WEBHOOK_SECRET])
      expect(await tablesHolding(poolFor(server.env.DATABASE_URL), text)).toEqual([]);
  });

  it("retries a pending delivery by itself", async () => {
    await query("alter table threadline.github_pushes add constraint broken check (workspace <> $W) not valid");
    expect(await deliver(push(1))).toEqual({ status: 202, outcome: "pending" });
    await query("alter table threadline.github_pushes drop constraint broken");
    await expect.poll(async () => (await t.bo.listGitHubPushes()).pushes).toHaveLength(1);
  });

  it("heals at start-up when the generation is unknown, and stamps only after success and never downward", async () => {
    const generation = async () =>
      (await query("select generation from threadline.github_mirrors where workspace = $W")).rows[0].generation;
    async function restartUntil(status: string, runs: number) {
      const restarted = await serverWith(server.env);
      await expect
        .poll(async () => (await t.host.listGitHubReplays()).replays)
        .toMatchObject([{ status }, ...Array(runs - 1).fill({})]);
      await restarted.stop();
    }
    await deliver(push(1));
    await query(`update threadline.github_mirrors set generation = null where workspace = $W;
      delete from threadline.github_pushes where workspace = $W;
      alter table threadline.github_pushes add constraint broken check (workspace <> $W) not valid`);
    await restartUntil("failed", 1);
    expect(await generation()).toBeNull();

    await query("alter table threadline.github_pushes drop constraint broken");
    await restartUntil("succeeded", 2);
    expect([await generation(), (await t.bo.listGitHubPushes()).pushes.length]).toEqual([PROJECTION_GENERATION, 1]);

    await query("update threadline.github_mirrors set generation = 99 where workspace = $W");
    await t.host.reprojectGitHub();
    await restartUntil("succeeded", 3);
    expect(await generation()).toBe(99);
  });
});
