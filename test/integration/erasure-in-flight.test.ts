import { randomUUID } from "node:crypto";
import type { Pool } from "pg";
import { beforeAll, describe, expect, it } from "vitest";
import { hasPostgres, poolFor, postgresUrl, tablesHolding, tablesNaming } from "../support/databases.ts";
import { pauseFeed, untilFeedRests } from "../support/feed-cursor.ts";
import { importInto, jsonLines } from "../support/files.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { untilBlocked } from "../support/held-transaction.ts";
import { serverWith } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

type Step = () => Promise<unknown>;

/** Starts each step while the workspace is locked, so that all are admitted before any commits, and they commit in order. */
async function queuedInOrder(pool: Pool, workspace: string, steps: Step[]) {
  const holder = await pool.connect();
  const outcomes = [];
  try {
    await holder.query("begin");
    await holder.query("select from threadline.workspaces where workspace = $1 for no key update", [workspace]);
    for (const step of steps) {
      outcomes.push(step().catch((error) => error));
      await untilBlocked(pool, outcomes.length);
    }
  } finally {
    await holder.query("commit");
    holder.release();
  }
  return Promise.all(outcomes);
}

describe.skipIf(!hasPostgres)("a write that one server admitted just before another's erasure", () => {
  const server = useServer();
  const t = useWorkspace(server);
  let pool: Pool;
  let otherUrl: string;
  beforeAll(async () => {
    pool = poolFor(server.env.DATABASE_URL);
    otherUrl = (await serverWith(server.env)).url;
  });

  async function scene() {
    const subject = `zed-${randomUUID()}`;
    const zed = await t.as({ sub: subject });
    const [own, other] = [await zed.createComment({ ...RUN_1, body: "Mine" }), await t.post()];
    const host = await overHttp(otherUrl, { workspace: t.workspace, sub: "host", roles: ["service"] });
    await untilFeedRests(pool, t.workspace);
    const behind = async (first: "eraseMember" | "deactivateMember", write: Step) =>
      (await queuedInOrder(pool, t.workspace, [() => host[first]({ subject }), write]))[1];
    return { subject, zed, own, other, behind };
  }

  type Scene = Awaited<ReturnType<typeof scene>>;

  async function expectNoTrace(subject: string) {
    await untilFeedRests(pool, t.workspace);
    expect(await tablesHolding(pool, subject)).toEqual([]);
  }

  it.each<[string, (scene: Scene) => Promise<unknown>]>([
    ["post", ({ zed, subject }) => zed.createComment({ ...RUN_1, body: subject, idempotencyKey: "k" })],
    ["reply", ({ zed, other }) => zed.createComment({ ...RUN_1, parentId: other.id, body: "Late" })],
    ["edit", ({ zed, own, subject }) => zed.editComment({ id: own.id, body: subject })],
    ["reaction", ({ zed, other }) => zed.addReaction({ id: other.id, emoji: "👍" })],
    ["resolution", ({ zed, other }) => zed.resolveThread({ id: other.id })],
    ["follow", ({ zed }) => zed.setFollow({ ...RUN_1, state: "following" })],
    ["read marker", ({ zed }) => zed.markResourceRead(RUN_1)],
    ["new name", async ({ subject }) => (await t.as({ sub: subject, name: "Zed" })).getCaller()],
  ])("is refused, and leaves no trace, if it is their own %s", async (_name, write) => {
    const given = await scene();
    expect(await given.behind("eraseMember", () => write(given))).toMatchObject({ data: { reason: "erased" } });
    await expectNoTrace(given.subject);
  });

  it("leaves no trace if it starts a replay of the mirror", async () => {
    const subject = `zed-${randomUUID()}`;
    const zed = await t.as({ sub: subject, roles: ["admin"] });
    const holder = await pool.connect();
    await holder.query("begin; lock table threadline.github_mirrors");
    const replay = zed.reprojectGitHub().catch(() => {});
    try {
      await untilBlocked(pool);
      await t.host.eraseMember({ subject });
    } finally {
      await holder.query("commit");
      holder.release();
    }
    await replay;
    await expectNoTrace(subject);
  });

  it("is refused behind a deactivation too", async () => {
    const { zed, behind } = await scene();
    const late = await behind("deactivateMember", () => zed.createComment({ ...RUN_1, body: "Late" }));
    expect(late).toMatchObject({ data: { reason: "deactivated" } });
    expect((await t.bo.listComments(RUN_1)).comments).toHaveLength(2);
  });

  it.each<[string, (scene: Scene) => Promise<unknown>]>([
    ["post", ({ subject }) => t.post({ mentions: [subject, "ana"] })],
    ["edit", ({ subject, other }) => t.bo.editComment({ id: other.id, body: "Again", mentions: [subject, "ana"] })],
    ["activity", ({ subject }) => t.host.postActivity({ ...RUN_1, kind: "published", text: "Done", actor: subject })],
  ])("succeeds without their name if it is somebody else's %s", async (_name, write) => {
    const given = await scene();
    const answer = await given.behind("eraseMember", () => write(given));
    expect(answer).toHaveProperty("id");
    expect(JSON.stringify(answer)).not.toContain(given.subject);
    await expectNoTrace(given.subject);
  });
});

it.skipIf(!hasPostgres)("leaves no trace of a follower who is erased during a fan-out to 5,000", async () => {
  const env = { DATABASE_URL: await postgresUrl() };
  const [pool, workspace, { url }] = [poolFor(env.DATABASE_URL), newWorkspace(), await serverWith(env)];
  // The feed goes by subject, so it comes to zed last.
  const followers = [...Array.from({ length: 4_999 }, (_, n) => `follower-${n}`), "zed"];
  const follows = followers.map((subject) => ({ type: "follow", ...RUN_1, subject, state: "following" }));
  await importInto(url, workspace, jsonLines(follows));
  const resumeFeed = await pauseFeed(pool, workspace);
  await (await overHttp(url, { workspace })).createComment({ ...RUN_1, body: "News" });

  const erase = async () => {
    const host = await overHttp((await serverWith(env)).url, { workspace, sub: "host", roles: ["service"] });
    await host.eraseMember({ subject: "zed" });
    return "erased";
  };
  expect((await queuedInOrder(pool, workspace, [resumeFeed, erase]))[1]).toBe("erased");
  await untilFeedRests(pool, workspace);

  expect(await tablesNaming(pool, "zed")).toEqual([]);
  expect((await pool.query("select count(*)::integer from threadline.notifications")).rows).toEqual([{ count: 4_999 }]);
});
