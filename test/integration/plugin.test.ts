import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { inMemory, type MentionRaised, threadline } from "@threadline/server";
import Fastify from "fastify";
import pg from "pg";
import { describe, expect, inject, it, onTestFinished } from "vitest";
import { hasPostgres, postgresUrl } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";

async function ownPool() {
  const pool = new pg.Pool({ connectionString: await postgresUrl() });
  onTestFinished(() => pool.end());
  return { pool };
}

describe.each([
  ["in memory", async () => ({ persistence: inMemory() })],
  ...(hasPostgres ? [["on the host's pool", ownPool] as const] : []),
])("mounted in a host, %s", (_name, storage) => {
  it("uses the host's users and handler, under its prefix, and leaves the host's own routes alone", async () => {
    const mentions: MentionRaised[] = [];
    const options = await storage();
    const app = Fastify();
    onTestFinished(() => app.close());
    app.post("/own", async (request) => ({ got: request.body }));
    await app.register(threadline, {
      prefix: "/discuss",
      ...options,
      resourceTypes: ["run"],
      githubApiUrl: inject("absentGitHubUrl"),
      authenticate: ({ headers }) =>
        headers["x-user"] ? { sub: String(headers["x-user"]), workspace: "acme", roles: ["member"] } : undefined,
      onMention: (event) => void mentions.push(event),
    });

    const post = (headers = {}) =>
      app.inject({
        method: "POST",
        url: "/discuss/comments",
        headers,
        body: { ...RUN_1, body: "Hi", mentions: ["ana"] },
      });
    expect((await post()).statusCode).toBe(401);
    const { id } = (await post({ "x-user": "bo" })).json();
    await expect.poll(() => mentions).toMatchObject([{ commentId: id, actor: "bo", recipients: ["ana"] }]);
    const inbox = async () =>
      (await app.inject({ url: "/discuss/notifications", headers: { "x-user": "ana" } })).json();
    await expect.poll(inbox).toMatchObject({ unreadCount: 1 });
    expect((await app.inject("/discuss/elements.js")).statusCode).toBe(200);
    expect(
      (
        await app.inject({ method: "POST", url: "/own", body: "text", headers: { "content-type": "text/plain" } })
      ).json(),
    ).toEqual({ got: "text" });
  });
});

it("does not start without a way to know its callers", async () => {
  await expect(Fastify().register(threadline, { persistence: inMemory() })).rejects.toThrow(
    "`authenticate`, `secret` or `jwks`",
  );
});

it("runs the examples of docs/embedding.md", async () => {
  const [mounting, testing] = [...readFileSync("docs/embedding.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const host =
    'import Fastify from "fastify"; import pg from "pg"; const app = Fastify(); const pool = new pg.Pool({ connectionString: process.env.URL });';
  const scripts = [
    testing,
    ...(hasPostgres ? [`${host}\n${mounting}\nawait app.close(); await pool.end(); console.log(201);`] : []),
  ];
  for (const script of scripts) {
    const env = { URL: hasPostgres ? await postgresUrl() : "" };
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script], { env });
    expect(stdout).toMatch("201");
  }
});

it("keeps an erased person out, although the host still vouches for them", async () => {
  const app = Fastify().register(threadline, {
    persistence: inMemory(),
    authenticate: ({ headers }) => ({ sub: String(headers["x-user"]), workspace: "acme", roles: ["service"] }),
  });
  await app.inject({ method: "POST", url: "/members/bo/erase", headers: { "x-user": "host" } });
  await setTimeout(5);
  expect((await app.inject({ url: "/me", headers: { "x-user": "bo" } })).json()).toMatchObject({
    data: { reason: "erased" },
  });
  await app.close();
});
