import { type OperationName, operationEntries, operations } from "@threadline/contracts";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { newWorkspace, RUN_1 } from "../../support/fixtures.ts";
import {
  type Furnished,
  furnish,
  furnishWithoutRules,
  type Site,
  startSite,
} from "../../support/furnished-workspace.ts";
import { startMirror } from "../../support/github-webhook.ts";
import { mcpClient, overHttp, send } from "../../support/transports.ts";
import { CALL_ORDER, VALID_CALLS } from "../../support/valid-calls.ts";
import { FILE_ROUTES, outcomeOf, request, TOOLS, WAYS_IN } from "./attempts.ts";
import { isBelow, NEEDS, ROLES } from "./needs.ts";
import { type Snapshot, snapshotsOf } from "./snapshots.ts";

const OUTSIDE = { resources: ["run:2"] };
const INSIDE = { resources: ["run:1", "github:1/1"] };

let site: Site;
let snapshot: Snapshot;

beforeAll(async () => {
  site = await startSite();
  snapshot = await snapshotsOf(site);
});

const claimsIn = ({ workspace }: Furnished, claims = {}) => ({ workspace, sub: "bo", roles: ["service"], ...claims });

it("has a valid call and a stated need for every operation", () => {
  const names = operationEntries.map(([name]) => name).sort();
  expect(CALL_ORDER.toSorted()).toEqual(names);
  expect(Object.keys(NEEDS).sort()).toEqual(names);
});

it.each([
  ...ROLES.map((role) => ({ roles: [role] })),
  { roles: ["admin"], ...INSIDE },
  { roles: ["admin"], guest: true },
])("lists for %j only the tools that it may call", async ({ roles, ...limits }) => {
  const isLimited = Object.keys(limits).length > 0;
  const allowed = TOOLS.filter(
    (name) => !isBelow(roles[0], NEEDS[name].role) && !(isLimited && NEEDS[name].wholeWorkspace),
  )
    // A viewer may only view, which an agent has no need to show.
    .filter((name) => name !== "setPresence" || roles[0] !== "viewer");
  const workspace = newWorkspace();
  await startMirror(site.url, workspace);
  const { tools } = await (await mcpClient(site.url, { workspace, roles, ...limits })).listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(
    allowed.flatMap((name) => [operations[name].tool.name, operations[name].presetTool?.name ?? []].flat()).sort(),
  );
});

describe.each([
  ["with stored rules", furnish],
  ["without stored rules", furnishWithoutRules],
])("in a workspace %s, changing nothing,", (_kind, make) => {
  let home: Furnished;
  let before: unknown;
  beforeAll(async () => {
    home = await make(site);
    before = await snapshot(home.workspace);
  });
  afterEach(async () => {
    const expected = before;
    before = await snapshot(home.workspace);
    expect(before).toEqual(expected);
  });

  describe.each(WAYS_IN)("over $transport", ({ connect, names }) => {
    const call = async (name: OperationName, claims: object) =>
      outcomeOf((await connect(site.url, claimsIn(home, claims)))[name](VALID_CALLS[name].input(home)));

    it.each(names)("%s refuses every token that has no right to it", async (name) => {
      const { byId, sign = /CANARY/, outside } = VALID_CALLS[name];
      const { role, wholeWorkspace } = NEEDS[name];

      const stranger = await call(name, { workspace: newWorkspace() });
      expect(stranger.code, "another workspace").toBe(byId ? "NOT_FOUND" : "OK");
      expect(stranger.text, "another workspace").not.toMatch(sign);

      for (const lower of ROLES.filter((each) => isBelow(each, role))) {
        expect((await call(name, { roles: [lower] })).code, lower).toBe("FORBIDDEN");
      }

      const limited = await call(name, OUTSIDE);
      expect(limited.code, "outside the claim").toBe(wholeWorkspace ? "FORBIDDEN" : outside ? "OK" : "NOT_FOUND");
      if (outside !== "unaffected") expect(limited.text, "outside the claim").not.toMatch(sign);
    });

    it.each(["editComment", "deleteComment", "purgeRevisions"] as const)("%s refuses another member", async (name) => {
      expect((await call(name, { sub: "cy", roles: ["member"] })).code).toBe("FORBIDDEN");
    });
  });

  it("everything refuses a request without a token", async () => {
    for (const name of CALL_ORDER) {
      expect((await send(site.url, "", operations[name], VALID_CALLS[name].input(home))).status, name).toBe(401);
    }
    for (const { path, body } of [...FILE_ROUTES, { path: "/changes/stream" }, { path: "/mcp", body: "{}" }]) {
      expect((await request(site.url + path, null, body)).status, path).toBe(401);
    }
  });

  it.each(FILE_ROUTES)("$path refuses every token that has no right to it", async ({ path, body }) => {
    for (const claims of [OUTSIDE, ...ROLES.slice(0, -1).map((role) => ({ roles: [role] }))]) {
      expect((await request(site.url + path, claimsIn(home, claims), body)).status).toBe(403);
    }
    const elsewhere = { workspace: newWorkspace() };
    await (await overHttp(site.url, { ...elsewhere, sub: "cy" })).createComment({ ...RUN_1, body: "To export" });
    const stranger = await request(site.url + path, claimsIn(home, elsewhere), body);
    expect(stranger).toEqual({ status: 200, text: expect.not.stringContaining("CANARY") });
  });
});

describe("so that no refusal is vacuous,", () => {
  it.each(FILE_ROUTES)("$path succeeds for the service", async ({ path, body, sign }) => {
    const answer = await request(site.url + path, claimsIn(await furnish(site)), body);
    expect(answer).toEqual({ status: 200, text: expect.stringMatching(sign) });
  });

  describe.each(WAYS_IN)("over $transport", ({ connect, names }) => {
    let home: Furnished;
    beforeAll(async () => {
      home = await furnish(site);
    });

    it.each(names)("%s succeeds with the least that it needs", async (name) => {
      const { role, wholeWorkspace } = NEEDS[name];
      const { input, sign = /^/ } = VALID_CALLS[name];
      const api = await connect(site.url, claimsIn(home, { roles: [role], ...(!wholeWorkspace && INSIDE) }));
      const attempt = () => outcomeOf(api[name](input(home)));
      // The first poll runs in the background.
      if (name === "listGitHubRuns") await expect.poll(async () => (await attempt()).text).toMatch(sign);
      expect(await attempt()).toEqual({ code: "OK", text: expect.stringMatching(sign) });
    });
  });
});
