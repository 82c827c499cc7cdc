import { once } from "node:events";
import { connect } from "node:net";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { Upload } from "../../apps/server/src/github/upload.ts";
import { Spool } from "../../apps/server/src/transfer/spool.ts";
import { cleanUp } from "../support/cleanup.ts";
import { databaseSettings, hasPostgres, poolFor } from "../support/databases.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { postWebhook, WEBHOOK_SECRET } from "../support/github-webhook.ts";
import { serverWith, tokenFor } from "../support/server.ts";
import { overHttp, TRANSPORTS } from "../support/transports.ts";

// Each is 60 kB as JSON.
const HEAVY = { ...RUN_1, body: "\u0001".repeat(10_000) };
let url: string;
let database: Record<string, string>;

beforeAll(async () => {
  database = await databaseSettings();
  ({ url } = await serverWith({ ...database, THREADLINE_ENCRYPTION_KEY: "k".repeat(32) }));
});
afterEach(() => vi.restoreAllMocks());

async function tenant() {
  const claims = { workspace: newWorkspace(), roles: ["service"] };
  const authorization = `Bearer ${await tokenFor(claims)}`;
  const headers = { authorization, "content-type": "application/json" };
  return {
    claims,
    api: await overHttp(url, claims),
    request: (path: string, body?: string) => fetch(url + path, { method: body ? "POST" : "GET", headers, body }),
    head: (line: string, length = 0) =>
      `${line} HTTP/1.1\r\nhost: x\r\nauthorization: ${authorization}\r\ncontent-type: application/json\r\ncontent-length: ${length}\r\n\r\n`,
  };
}

function sendRaw(text: string) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  socket.write(text);
  cleanUp(async () => void socket.destroy());
  return socket;
}

async function statusOf(answer: Promise<Response>) {
  const response = await answer;
  await response.arrayBuffer();
  return response.status;
}

describe("large comments", () => {
  let owner: Awaited<ReturnType<typeof tenant>>;
  const ids: string[] = [];
  beforeAll(async () => {
    owner = await tenant();
    for (let made = 0; made < 30; made++) ids.push((await owner.api.createComment(HEAVY)).id);
  });

  it.each(TRANSPORTS)("come in short pages with cursors, over %s", async (_name, connectTo) => {
    const api = await connectTo(url, owner.claims);
    const first = await api.listComments({ ...RUN_1, limit: 500 });
    const second = await api.listComments({ ...RUN_1, limit: 500, cursor: first.nextCursor });
    expect(first.comments).toHaveLength(17);
    expect([...first.comments, ...second.comments].map(({ id }) => id)).toEqual(ids);
    expect(second.nextCursor).toBeUndefined();
  });

  it("that pile up unread cost their reader the connection, and nobody else anything", async () => {
    const page = "/comments?resourceType=run&resourceId=1";
    const socket = sendRaw(owner.head(`GET ${page}`).repeat(60));
    // A socket that reads nothing learns that it was closed only by writing. An empty line is no request.
    await expect
      .poll(() => {
        socket.write("\r\n");
        return socket.destroyed;
      })
      .toBe(true);
    expect(await statusOf((await tenant()).request(page))).toBe(200);
    await expect.poll(() => statusOf(owner.request(page))).toBe(200);
  });

  it("make a short timeline from either end, or around one of them", async () => {
    const read = async (input: object) => {
      const page = await owner.api.getTimeline({ ...RUN_1, ...input });
      return { ...page, ids: page.entries.map(({ comment }: { comment: { id: string } }) => comment.id) };
    };
    const last = await read({ from: "end" });
    expect(last.ids).toEqual(ids.slice(13));
    expect((await read({ cursor: last.previousCursor })).ids).toEqual(ids.slice(0, 13));
    const middle = await read({ around: ids[15] });
    expect(middle.ids).toEqual(ids.slice(7, 23));
    expect((await read({ cursor: middle.nextCursor })).ids).toEqual(ids.slice(23));
  });
});

it("reads a long page of small comments whole", async () => {
  const { api } = await tenant();
  await Promise.all(Array.from({ length: 203 }, () => api.createComment({ ...RUN_1, body: "a" })));
  const first = await api.listComments({ ...RUN_1, limit: 202 });
  expect(new Set(first.comments.map(({ id }: { id: string }) => id)).size).toBe(202);
  expect((await api.listComments({ ...RUN_1, cursor: first.nextCursor })).comments).toHaveLength(1);
  expect(await api.listComments({ ...RUN_1, limit: 203 })).not.toHaveProperty("nextCursor");
});

it("bounds the profiles of a page", async () => {
  const { api } = await tenant();
  const picture = `https://x.example/${"p".repeat(2_000)}`;
  for (let comment = 0; comment < 12; comment++) {
    const mentions = Array.from({ length: 50 }, (_, index) => `person-${comment}-${index}`);
    await api.syncMembers({ members: mentions.map((subject) => ({ subject, name: "A", picture })) });
    await api.createComment({ ...RUN_1, body: "a", mentions });
  }
  expect(JSON.stringify((await api.getTimeline(RUN_1)).members).length).toBeLessThan(1_050_000);
});

it("gives unfinished bodies their workspace's share, and drops them at the deadline", async () => {
  const [busy, other] = [await tenant(), await tenant()];
  const timers = vi.spyOn(globalThis, "setTimeout");
  const large = JSON.stringify({ ...RUN_1, body: "a" }).padEnd(1_000_000);
  const posts = Array.from({ length: 17 }, () => sendRaw(busy.head("POST /comments", 1_000_001) + large).resume());
  await expect.poll(() => posts.some((post) => post.destroyed)).toBe(true);
  expect(await statusOf(other.request("/comments", large))).toBe(201);

  for (const [expire, ms] of timers.mock.calls) if (ms === 60_000) expire();
  await expect.poll(() => posts.every((post) => post.destroyed)).toBe(true);
  expect(await statusOf(busy.request("/comments", large))).toBe(201);
});

it("gives unfinished imports their workspace's share", async () => {
  const [busy, other] = [await tenant(), await tenant()];
  const imports = Array.from({ length: 10 }, () => sendRaw(busy.head("POST /workspace/import", 100)));
  expect(String(await Promise.race(imports.map((socket) => once(socket, "data"))))).toContain("503");
  expect(await statusOf(other.request("/workspace/import", "{}"))).toBe(200);
  for (const socket of imports) socket.destroy();
  await expect.poll(() => statusOf(busy.request("/workspace/import", "{}"))).toBe(200);
});

it("answers the next request on a connection whose import was refused part-way", async () => {
  const { head } = await tenant();
  const file = `{"type":"header","version":99}\n${`{"body":"${"x".repeat(1_000)}"}\n`.repeat(5_000)}`;
  let answers = "";
  const socket = sendRaw(head("POST /workspace/import", file.length) + file + head("GET /healthz"));
  socket.on("data", (chunk) => (answers += chunk));
  await expect.poll(() => answers).toMatch(/^HTTP\/1.1 400.*HTTP\/1.1 200/s);
});

it("refuses JSON of too many values, wherever it comes in", async () => {
  const { api, request, claims } = await tenant();
  const dense = { commits: Array(250_000).fill({}) };
  const message = expect.stringContaining("objects, arrays and fields");
  await api.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  expect(await postWebhook(url, claims.workspace, ["push", dense])).toMatchObject({ status: 413, message });

  const payload = JSON.stringify(dense);
  const event = { type: "githubEvent", id: "1", event: "webhook.push", status: "ignored", errors: [], payload };
  const file = `${payload}\n${JSON.stringify({ ...event, receivedAt: "2030-01-01T00:00:00Z" })}`;
  expect(await (await request("/workspace/import", file)).json()).toMatchObject({
    refusals: [{ message }, { message }],
  });
  expect(await (await request("/comments", payload)).json()).toMatchObject({ message });
  const batch = JSON.stringify(Array(11).fill({ jsonrpc: "2.0", id: 1, method: "ping" }));
  expect((await (await request("/mcp", batch)).json()).message).toContain("at most 10");
});

it.runIf(hasPostgres)("does not parse such JSON when an earlier version has quarantined it", async () => {
  const { api, claims } = await tenant();
  await api.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  await postWebhook(url, claims.workspace, ["issues", {}]);
  const { rows } = await poolFor(database.DATABASE_URL as string).query(
    "update threadline.github_quarantine set body = $1 where workspace = $2 returning hash",
    [Buffer.from(JSON.stringify(Array(250_000).fill({}))), claims.workspace],
  );
  await expect(api.retryGitHubQuarantined(rows[0])).rejects.toMatchObject({ code: "PAYLOAD_TOO_LARGE" });
});

it.each([false, true])("takes a delivery that is too large to wait in memory (form: %s)", async (form) => {
  const { api, claims } = await tenant();
  await api.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  const answer = await postWebhook(url, claims.workspace, ["ping", { zen: "é +".repeat(100_000) }], { form });
  expect(answer).toEqual({ status: 200, outcome: "applied" });
});

it("keeps nothing of a delivery to an unknown workspace, and a stranger's to a known one on disk", async () => {
  const { api, claims } = await tenant();
  await api.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  const [kept, spooled] = [vi.spyOn(Upload.prototype, "add"), vi.spyOn(Spool.prototype, "append")];
  const forge = (workspace: string) => postWebhook(url, workspace, ["ping", { zen: "z".repeat(1e6) }], { secret: "?" });

  expect(await forge(newWorkspace())).toMatchObject({ status: 401 });
  expect(kept).not.toHaveBeenCalled();
  expect(await forge(claims.workspace)).toMatchObject({ status: 401 });
  expect(spooled.mock.calls.reduce((bytes, [chunk]) => bytes + chunk.length, 0)).toBeGreaterThan(1e6);
});

it("refuses a delivery to an unknown workspace whose signature has an empty key", async () => {
  expect(await postWebhook(url, newWorkspace(), ["ping", {}], { secret: "" })).toMatchObject({ status: 401 });
});
