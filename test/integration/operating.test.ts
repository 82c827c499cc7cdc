import { describe, expect, it } from "vitest";
import { hasPostgres, poolFor } from "../support/databases.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { heldTransaction } from "../support/held-transaction.ts";
import { tokenFor } from "../support/server.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const [METRICS_TOKEN, PREVIOUS] = ["m".repeat(32), "p".repeat(32)];
const server = useServer({
  THREADLINE_METRICS_TOKEN: METRICS_TOKEN,
  THREADLINE_PREVIOUS_SECRET: PREVIOUS,
  THREADLINE_WRITES_PER_MINUTE: "9999",
});
const t = useWorkspace(server);
const get = (path: string, token: string) =>
  fetch(server.url + path, { headers: { authorization: `Bearer ${token}` } });

it("gives metrics to the metrics token alone, with no tenant's data in them", async () => {
  await t.post();
  expect((await get("/metrics", await tokenFor({ workspace: t.workspace, roles: ["service"] }))).status).toBe(401);
  const text = await (await get("/metrics", METRICS_TOKEN)).text();
  for (const name of [
    'operation_seconds_count{operation="createComment",outcome="OK"} 1',
    'consumer_lag_changes{consumer="feed"}',
    "pool_connections",
    "streams 0",
    "github_budget",
  ]) {
    expect(text).toContain(`threadline_${name}`);
  }
  expect(text).not.toContain(t.workspace);
});

it("accepts the previous secret beside the current one, and no other", async () => {
  const status = async (secret?: string) => (await get("/me", await tokenFor({ workspace: "acme" }, secret))).status;
  expect([await status(), await status(PREVIOUS), await status("x".repeat(32))]).toEqual([200, 200, 401]);
});

describe.skipIf(!hasPostgres)("under overload", () => {
  it("refuses a stuck workspace's surplus at once, and goes on serving the others", async () => {
    await t.post();
    const holder = await heldTransaction(poolFor(server.env.DATABASE_URL));
    await holder.query("select from threadline.workspaces where workspace = $1 for update", [t.workspace]);
    const stuck = Array.from({ length: 1_001 }, () => t.post().catch((error) => error));

    expect(await Promise.race(stuck)).toMatchObject({
      code: "UNAVAILABLE",
      message: expect.stringContaining("too many"),
      data: { retryAfterSeconds: 1 },
    });
    await (await t.as({ workspace: newWorkspace() })).createComment({ ...RUN_1, body: "Hi" });
    await holder.commit();
    expect((await Promise.all(stuck)).filter((answer) => answer.id)).toHaveLength(1_000);
  });
});
