import { type OperationName, operationEntries, operations } from "@threadline/contracts";
import type { Permission } from "@threadline/domain";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { poolFor } from "../support/databases.ts";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { type Furnished, furnish, type Site, startSite } from "../support/furnished-workspace.ts";
import { tokenFor } from "../support/server.ts";
import { openStream } from "../support/streams.ts";
import { overHttp, send } from "../support/transports.ts";
import { CALL_ORDER, VALID_CALLS } from "../support/valid-calls.ts";

const ROLES = ["viewer", "member", "admin", "service"];

// Stated again and not read from the policy, so that loosening the policy fails here.
const NEEDS: Record<Permission, { role: string; wholeWorkspace?: true }> = {
  "comments:read": { role: "viewer" },
  "comments:write": { role: "member" },
  "github:read": { role: "viewer", wholeWorkspace: true },
  "github:manage": { role: "admin", wholeWorkspace: true },
  "workspace:manage": { role: "service", wholeWorkspace: true },
};
const OUTSIDE = { resources: ["run:2"] };
const INSIDE = { resources: ["run:1", "github:1/1"] };

let site: Site;
let home: Furnished;
let snapshot: () => Promise<unknown>;

beforeAll(async () => {
  site = await startSite();
  home = await furnish(site);
  snapshot = site.databaseUrl ? await rowsIn(site.databaseUrl) : exported;
});

const claimsOf = (claims: object) => ({ workspace: home.workspace, sub: "bo", roles: ["service"], ...claims });
const answerOf = async (response: Response) => ({ status: response.status, text: await response.text() });

/** Null claims send no token. */
async function call(name: OperationName, claims: object | null) {
  const token = claims ? await tokenFor(claimsOf(claims)) : "";
  return answerOf(await send(site.url, token, operations[name], VALID_CALLS[name].input(home)));
}

async function request(path: string, claims: object | null, body?: string) {
  const headers = claims ? { authorization: `Bearer ${await tokenFor(claimsOf(claims))}` } : undefined;
  return answerOf(await fetch(site.url + path, { method: body ? "POST" : "GET", headers, body }));
}

/** Every row of the workspace, bar the consumers' leases. */
async function rowsIn(databaseUrl: string) {
  const pool = poolFor(databaseUrl);
  const { rows: tables } = await pool.query(
    `select table_name from information_schema.columns
     where table_schema = 'threadline' and column_name = 'workspace' and table_name <> 'consumer_cursors'`,
  );
  const selects = tables.map(({ table_name }) => `select t::text from threadline.${table_name} t where workspace = $1`);
  return async () => (await pool.query(`${selects.join(" union all ")} order by 1`, [home.workspace])).rows;
}

async function exported() {
  return (await request("/workspace/export", {})).text.replace(/"exportedAt":"[^"]+"/, "");
}

const ROW = JSON.stringify({ id: 1, ...RUN_2, author: "bo", body: "Old", createdAt: "2021-03-01T10:00:00Z" });
const FILE_ROUTES = [
  { path: "/workspace/export", sign: /CANARY/ },
  { path: "/members/cy/export", sign: /CANARY/ },
  { path: "/workspace/import", body: ROW, sign: /"comment":1/ },
];

it("has a valid call for every operation", () => {
  expect(CALL_ORDER.toSorted()).toEqual(operationEntries.map(([name]) => name).sort());
});

describe("changing nothing,", () => {
  let before: unknown;
  beforeAll(async () => {
    before = await snapshot();
  });
  afterEach(async () => {
    const expected = before;
    before = await snapshot();
    expect(before).toEqual(expected);
  });

  it.each(operationEntries)("%s refuses every caller who has no right to it", async (name, { permission }) => {
    const { byId, sign = /CANARY/, outside } = VALID_CALLS[name];
    const { role, wholeWorkspace } = NEEDS[permission];
    expect((await call(name, null)).status, "no token").toBe(401);

    const stranger = await call(name, { workspace: newWorkspace() });
    if (byId) expect(stranger.status, "another workspace").toBe(404);
    else expect(stranger.status, stranger.text).toBeLessThan(300);
    expect(stranger.text, "another workspace").not.toMatch(sign);

    for (const lower of ROLES.slice(0, ROLES.indexOf(role))) {
      expect((await call(name, { roles: [lower] })).status, lower).toBe(403);
    }

    const limited = await call(name, OUTSIDE);
    expect(limited.status, "outside the claim").toBe(wholeWorkspace ? 403 : outside ? 200 : 404);
    if (outside !== "unaffected") expect(limited.text, "outside the claim").not.toMatch(sign);
  });

  it.each(["editComment", "deleteComment", "purgeRevisions"] as const)("%s refuses another member", async (name) => {
    expect((await call(name, { sub: "cy", roles: ["member"] })).status).toBe(403);
  });

  it.each(FILE_ROUTES)("$path refuses every caller who has no right to it", async ({ path, body }) => {
    expect((await request(path, null, body)).status).toBe(401);
    for (const claims of [OUTSIDE, ...ROLES.slice(0, -1).map((role) => ({ roles: [role] }))]) {
      expect((await request(path, claims, body)).status).toBe(403);
    }
    const elsewhere = { workspace: newWorkspace() };
    await (await overHttp(site.url, { ...elsewhere, sub: "cy" })).createComment({
      ...RUN_1,
      body: "Something to export",
    });
    const stranger = await request(path, elsewhere, body);
    expect(stranger).toEqual({ status: 200, text: expect.not.stringContaining("CANARY") });
  });
});

it("streams a change to nobody without a token, in another workspace or outside the claim", async () => {
  expect((await request("/changes/stream", null)).status).toBe(401);
  const [here, elsewhere] = [{ workspace: newWorkspace() }, { workspace: newWorkspace() }];
  const rightful = await openStream(site.url, here);
  const limited = await openStream(site.url, { ...here, ...OUTSIDE }, "resource=run:1&resource=run:2");
  const stranger = await openStream(site.url, elsewhere);

  const post = async (claims: Record<string, unknown>, resource: object) =>
    (await (await overHttp(site.url, claims)).createComment({ ...resource, body: "Hello" })).id;
  const [hidden, visible, foreign] = [await post(here, RUN_1), await post(here, RUN_2), await post(elsewhere, RUN_1)];
  await expect.poll(rightful.created).toEqual([hidden, visible]);
  await expect.poll(limited.created).toEqual([visible]);
  await expect.poll(stranger.created).toEqual([foreign]);
});

describe("so that no refusal is vacuous, the same call to", () => {
  it.each(FILE_ROUTES)("$path succeeds for the service", async ({ path, body, sign }) => {
    expect(await request(path, {}, body)).toEqual({ status: 200, text: expect.stringMatching(sign) });
  });

  it.each(CALL_ORDER)("%s succeeds with the least that it needs", async (name) => {
    const { role, wholeWorkspace } = NEEDS[operations[name].permission];
    const { sign = /^/ } = VALID_CALLS[name];
    const attempt = () => call(name, { roles: [role], ...(!wholeWorkspace && INSIDE) });
    // The first poll runs in the background.
    if (name === "listGitHubRuns") await expect.poll(async () => (await attempt()).text).toMatch(sign);
    const { status, text } = await attempt();
    expect(status, text).toBeLessThan(300);
    expect(text).toMatch(sign);
  });
});
