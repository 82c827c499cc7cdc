import { operations } from "@threadline/contracts";
import { beforeAll, describe, expect, it } from "vitest";
import { databaseSettings, hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { serverWith, type TestServer, tokenFor } from "../support/server.ts";
import { overHttp, overMcp, send } from "../support/transports.ts";

const LIST = "/comments?resourceType=run&resourceId=1";
const workspace = newWorkspace();
let server: TestServer;
let token: string;

beforeAll(async () => {
  server = await serverWith(await databaseSettings());
  token = await tokenFor({ workspace });
});

function request(path: string, { headers, ...init }: RequestInit = {}) {
  const defaults = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return fetch(server.url + path, { ...init, headers: { ...defaults, ...headers } });
}

it("answers 304 until the page changes", async () => {
  const first = await request(LIST);
  expect(first.headers.get("cache-control")).toBe("private");
  const headers = { "if-none-match": `"other", W/${first.headers.get("etag")}` };
  expect((await request(LIST, { headers })).status).toBe(304);

  await send(server.url, token, operations.createComment, { ...RUN_1, body: "Hi" });
  expect((await request(LIST, { headers })).status).toBe(200);
});

it("takes a body with a byte order mark", async () => {
  const body = `\ufeff${JSON.stringify({ ...RUN_1, body: "Hi" })}\r\n`;
  expect((await request("/comments", { method: "POST", body })).status).toBe(201);
});

const post = (body: BodyInit, headers = {}) => ({ method: "POST", body, headers });

it.each([
  ["broken JSON", "/comments", post("{"), 400, "not valid JSON"],
  ["bytes that are not UTF-8", "/comments", post(Buffer.from('{"body":"\xe9"}', "latin1")), 400, "utf-8"],
  ["an array", "/comments", post("[]"), 400, "must be a JSON object"],
  ["deep nesting", "/comments", post(`{"x":${"[".repeat(2e5)}${"]".repeat(2e5)}}`), 400, "nested more than 200 deep"],
  ["a form", "/comments", post("a=1", { "content-type": "application/x-www-form-urlencoded" }), 400, "Content-Type"],
  ["a huge body", "/comments", post(JSON.stringify({ body: "x".repeat(1 << 20) })), 413, "at most 1048576 bytes"],
  ["a field in the wrong part", "/comments?parentId=1", post("{}"), 400, "parentId does not belong"],
  ["an escaped lone surrogate", `${LIST}%ED%A0%80`, {}, 400, "resourceId is not valid"],
  ["a repeated field", `${LIST}&resourceId=2`, {}, 400, "resourceId is given twice"],
  ["a bad path", "/comments/%ff", {}, 400, "path is not valid"],
  ["an unknown route", "/nothing", post(""), 404, "no such route"],
])("explains %s", async (_name, path, init, status, message) => {
  const response = await request(path, init);
  expect([response.status, (await response.json()).message]).toEqual([status, expect.stringContaining(message)]);
});

it.each([
  ["an operation", "PUT", "/members", "members is required."],
  ["an import", "POST", "/workspace/import?dryRun=maybe", "dryRun must be of type boolean."],
  ["an export", "GET", `/members/${"x".repeat(256)}/export`, "subject must be at most 255 characters."],
])("checks the token, then the role, then the input of %s", async (_name, method, path, message) => {
  const answers = [];
  for (const bearer of ["none", token, await tokenFor({ workspace, roles: ["service"] })]) {
    const response = await request(path, { method, headers: { authorization: `Bearer ${bearer}` } });
    answers.push(await response.json());
  }
  expect(answers).toMatchObject([{ code: "UNAUTHENTICATED" }, { code: "FORBIDDEN" }, { code: "BAD_REQUEST", message }]);
});

it("answers health checks without a token", async () => {
  for (const path of ["/healthz", "/readyz"]) expect((await fetch(server.url + path)).status).toBe(200);
});

it("logs requests by id, without tokens or text", async () => {
  await send(server.url, token, operations.createComment, { ...RUN_1, body: "CANARY" });
  const refused = await request(`/comments?token=${token}`);
  const reqId = refused.headers.get("x-request-id");
  await expect
    .poll(() => server.logLines.map((line) => JSON.parse(line)))
    .toContainEqual(expect.objectContaining({ reqId, route: "/comments", status: 400 }));
  expect(server.logLines.join()).not.toMatch(new RegExp(`CANARY|${token}`));
});

describe("with settings", () => {
  let limited: TestServer;
  beforeAll(async () => {
    limited = await serverWith({
      ...(await databaseSettings()),
      THREADLINE_CORS_ORIGINS: "https://app.example/",
      THREADLINE_WRITES_PER_MINUTE: "2",
      THREADLINE_RESOURCE_TYPES: "run, ticket",
      THREADLINE_PREPARED_STATEMENTS: "false",
      THREADLINE_CACHE_MB: "0",
    });
  });

  it("opens CORS only to the origins named", async () => {
    const allowed = async (url: string, origin: string) => {
      const headers = { origin, "access-control-request-method": "DELETE" };
      const response = await fetch(`${url}/comments/1`, { method: "OPTIONS", headers });
      return response.headers.get("access-control-allow-origin");
    };
    expect(await allowed(server.url, "https://app.example")).toBeNull();
    expect(await allowed(limited.url, "https://other.example")).toBeNull();
    expect(await allowed(limited.url, "https://app.example")).toBe("https://app.example");
  });

  it("replaces the resource types", async () => {
    const bo = await overHttp(limited.url, { workspace });
    expect(await bo.listComments({ resourceType: "ticket", resourceId: "1" })).toEqual({ comments: [] });
    await expect(bo.listComments({ resourceType: "view", resourceId: "1" })).rejects.toMatchObject({
      data: { allowed: ["run", "ticket"] },
    });
  });

  it("limits each subject's writes across transports, but not the service's", async () => {
    const comment = { ...RUN_1, body: "Hi" };
    await (await overHttp(limited.url, { workspace })).createComment(comment);
    await (await overMcp(limited.url, { workspace })).createComment(comment);
    const refused = await send(limited.url, token, operations.createComment, comment);
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);

    await (await overHttp(limited.url, { workspace, sub: "ana" })).createComment(comment);
    const service = await overHttp(limited.url, { workspace, roles: ["service"] });
    for (let count = 0; count < 3; count++) await service.createComment(comment);
    expect((await service.listComments(RUN_1)).comments).toHaveLength(6);
  });
});

it.skipIf(!hasPostgres)("shows a request id and no internals when it fails", async () => {
  const url = await postgresUrl();
  const broken = await serverWith({ DATABASE_URL: url });
  await poolFor(url).query("alter table threadline.comments rename to moved");

  const failure = await (await overHttp(broken.url, { workspace })).listComments(RUN_1).catch((error) => error);
  expect(failure.code).toBe("INTERNAL");
  expect(JSON.stringify(failure)).not.toMatch(/relation|comments/);
  expect(broken.logLines.find((line) => line.includes(failure.data.requestId))).toContain("does not exist");
});
