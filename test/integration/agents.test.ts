import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, inject, it, onTestFinished } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { startMirror } from "../support/github-webhook.ts";
import { tokenFor } from "../support/server.ts";
import { threadline } from "../support/server-process.ts";
import { mcpClient, overStdio } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({
  THREADLINE_ENCRYPTION_KEY: "k".repeat(32),
  THREADLINE_CORS_ORIGINS: "https://app.example",
  THREADLINE_JWKS_URL: inject("absentGitHubUrl"),
  THREADLINE_JWT_ISSUER: "https://auth.example",
  THREADLINE_JWT_AUDIENCE: "threadline",
});
const t = useWorkspace(server);
const DEEP = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;

it.each([
  ["HTTP", mcpClient],
  ["stdio", overStdio],
])("takes an agent from inbox to thread to reply to resolve, over %s", async (_name, connect) => {
  const agent = await connect(server.url, { workspace: t.workspace, sub: "helper", agent: true, resources: ["run:*"] });
  const names = (await agent.listTools()).tools.map(({ name }) => name);
  expect(names).toContain("create_comment");
  expect(names).not.toContain("get_github_status");
  const call = async (name: string, input = {}) => (await agent.callTool({ name, arguments: input })).structuredContent;

  await t.post({ body: "Why?", mentions: ["helper"] });
  await expect.poll(() => call("list_notifications")).toMatchObject({ unreadCount: 1 });
  const [{ id, threadId }] = (await call("list_notifications")).notifications;
  expect(await call("get_thread", { id: threadId })).toMatchObject({ comment: { body: "Why?" } });
  const reply = await call("create_comment", { ...RUN_1, parentId: threadId, body: "Because." });
  expect(reply).toMatchObject({ agent: true });
  expect(await call("resolve_thread", { id: threadId })).toMatchObject({ resolvedBy: "helper" });
  await expect.poll(() => call("list_notifications")).toMatchObject({ notifications: [{ id }], unreadCount: 0 });
  expect(await call("delete_comment", { id: reply.id })).toEqual({ done: true });

  const refused = await agent.callTool({ name: "get_comment", arguments: { id: "nonsense" } });
  expect(JSON.parse(refused.content[0].text)).toMatchObject({
    code: "NOT_FOUND",
    next: expect.stringContaining("search_comments"),
  });
});

it.each([
  ["HTTP", mcpClient],
  ["stdio", overStdio],
])("offers GitHub's tools once something is mirrored, over %s", async (_name, connect) => {
  const agent = await connect(server.url, { workspace: t.workspace });
  const ofGitHub = async () => (await agent.listTools()).tools.filter(({ name }) => name.includes("github"));
  expect(await ofGitHub()).toEqual([]);
  await startMirror(server.url, t.workspace);
  expect(await ofGitHub()).toHaveLength(6);
});

it("refuses over stdio, in the server's words, what could not be sent as a request", async () => {
  const env = { THREADLINE_URL: server.url, THREADLINE_TOKEN: await tokenFor({ workspace: t.workspace }) };
  const child = spawn(process.execPath, ["bin/threadline.js", "mcp"], { env });
  onTestFinished(() => void child.kill());
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  // As text, because the SDK's client could not write the deepest of these.
  async function ask(method: string, params: string) {
    child.stdin.write(`{"jsonrpc":"2.0","id":1,"method":"${method}","params":${params}}\n`);
    return JSON.parse((await answers.next()).value).result;
  }
  await ask("initialize", '{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}');
  for (const [name, input, field] of [
    ["create_comment", `{"resourceType":"run","resourceId":"1","body":${DEEP}}`, "body"],
    ["get_comment", '{"id":"\\ud800"}', "id"],
    ["get_comment", "{}", "id"],
  ]) {
    const { content } = await ask("tools/call", `{"name":"${name}","arguments":${input}}`);
    expect(JSON.parse(content[0].text)).toMatchObject({ code: "BAD_REQUEST", data: { field } });
  }
});

it("refuses deep JSON over HTTP", async () => {
  const response = await fetch(`${server.url}/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${await tokenFor({ workspace: t.workspace })}`,
      "content-type": "application/json",
    },
    body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_comment","arguments":{"id":${DEEP}}}}`,
  });
  expect([response.status, (await response.json()).message]).toEqual([400, expect.stringContaining("nested")]);
});

it("lets a page read the challenge", async () => {
  const { headers } = await fetch(`${server.url}/mcp`, { method: "POST", headers: { origin: "https://app.example" } });
  expect(headers.get("access-control-expose-headers")).toContain("WWW-Authenticate");
});

it("points a client without a token to the issuer", async () => {
  const challenge = (await fetch(`${server.url}/mcp`, { method: "POST" })).headers.get("www-authenticate");
  const metadata = await fetch(/^Bearer resource_metadata="(.*)"$/.exec(challenge ?? "")?.[1] as string);
  expect(await metadata.json()).toMatchObject({
    resource: `${server.url}/mcp`,
    authorization_servers: ["https://auth.example"],
  });
});

it("refuses a page of an origin that is not allowed", async () => {
  const status = async (origin: string) =>
    (await fetch(`${server.url}/mcp`, { method: "POST", headers: { origin } })).status;
  expect([await status("https://other.example"), await status("null"), await status("https://app.example")]).toEqual([
    403, 403, 401,
  ]);
});

it("says why the stdio server cannot start", async () => {
  const outcome = await threadline(["mcp", "--url", server.url, "--token", "nonsense"], {});
  expect(outcome).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("not a JWT") });
});
