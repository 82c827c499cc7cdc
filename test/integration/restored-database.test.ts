import { type MentionRaised, threadline } from "@threadline/server";
import Fastify from "fastify";
import { describe, expect, inject, it, onTestFinished } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { hasPostgres, poolFor } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { createDatabase } from "../support/postgres.ts";
import { startReceiver } from "../support/receiver.ts";
import { SECRET, serverWith } from "../support/server.ts";
import { openStream } from "../support/streams.ts";
import { type Api, overHttp } from "../support/transports.ts";

const BO = { workspace: "acme", sub: "bo", roles: ["service"] };

/** A host whose database can go back to a backup while it runs, as in a failover to a replica that lags. */
async function startHost() {
  const clusterUrl = inject("postgresUrl") as string;
  const [cluster, live] = [poolFor(clusterUrl), await createDatabase(clusterUrl)];
  cleanUp(live.drop);
  const mentions: MentionRaised[] = [];
  const app = Fastify({ forceCloseConnections: true }).register(threadline, {
    pool: poolFor(live.url),
    secret: SECRET,
    encryptionKey: "k".repeat(32),
    webhookNetworks: ["127.0.0.1/32"],
    githubApiUrl: inject("absentGitHubUrl"),
    onMention: (event) => void mentions.push(event),
  });
  onTestFinished(() => app.close());
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  const bo = await overHttp(url, BO);
  // Several at once, so that no request after these meets a connection that was cut.
  const untilBack = () =>
    expect
      .poll(async () => (await Promise.all([1, 2, 3].map(() => fetch(`${url}/readyz`)))).every(({ ok }) => ok))
      .toBe(true);

  async function backUp() {
    await cluster.query(`alter database ${live.name} allow_connections false`);
    await cluster.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [live.name]);
    const backup = await createDatabase(clusterUrl, live.name);
    cleanUp(backup.drop);
    await cluster.query(`alter database ${live.name} allow_connections true`);
    await untilBack();

    /** `meanwhile` writes to the backup before the host sees it. */
    return async (meanwhile?: (url: string) => Promise<void>) => {
      await meanwhile?.(backup.url);
      await live.drop();
      await cluster.query(`alter database ${backup.name} rename to ${live.name}`);
      await untilBack();
    };
  }

  return { url, bo, mentions, backUp };
}

async function post(api: Api, bodies: string[], fields = {}) {
  for (const body of bodies) await api.createComment({ ...RUN_1, body, ...fields });
}

/** Posts through a server of its own, which the host's caches and streams know nothing of. */
const postElsewhere = (bodies: string[]) => async (databaseUrl: string) => {
  const other = await serverWith({ DATABASE_URL: databaseUrl });
  await post(await overHttp(other.url, BO), bodies);
  await other.stop();
};

describe.skipIf(!hasPostgres)("after the database goes back to a backup", () => {
  it("resets a cursor of the lost history wherever the new one has got to, and keeps an older cursor", async () => {
    const { url, bo, backUp } = await startHost();
    await post(bo, ["Kept"]);
    const older = (await bo.listChanges()).nextCursor;
    const restore = await backUp();
    await post(bo, ["Lost 1", "Lost 2", "Lost 3"]);
    const lost = (await bo.listChanges()).nextCursor;
    await restore();

    for (const body of ["New 1", "New 2", "New 3", "New 4"]) {
      await post(bo, [body]);
      await expect(bo.listChanges({ after: lost }), body).rejects.toMatchObject({ data: { reset: true } });
      const stream = await openStream(url, BO, "", { "last-event-id": lost });
      await expect.poll(() => stream.events[0]?.event).toBe("reset");
    }
    expect((await bo.listChanges({ after: older })).changes).toHaveLength(4);
  });

  it("gives no webhook id and no mention id to a second event", async () => {
    const { bo, mentions, backUp } = await startHost();
    const receiver = await startReceiver();
    await bo.createWebhook({ url: receiver.url, events: ["comment.created"] });
    const sent = () =>
      new Map(receiver.requests.map((r) => [JSON.parse(r.body).data.commentId, r.headers["webhook-id"]]));
    const raised = () => new Map(mentions.map(({ commentId, id }) => [commentId, id]));
    const restore = await backUp();
    await post(bo, ["Lost 1", "Lost 2", "Lost 3"], { mentions: ["ana"] });
    await expect.poll(() => [sent().size, raised().size]).toEqual([3, 3]);
    await restore();
    await post(bo, ["New 1", "New 2", "New 3", "New 4"], { mentions: ["ana"] });
    await expect.poll(() => [sent().size, raised().size]).toEqual([7, 7]);

    expect(new Set(sent().values()).size).toBe(7);
    expect(new Set(raised().values()).size).toBe(7);
  });

  it.each([
    ["as long as", ["New 1", "New 2"]],
    ["longer than", ["New 1", "New 2", "New 3"]],
  ])("forgets what it cached, and ends its streams, when the new log is %s the lost one", async (_name, bodies) => {
    const { url, bo, backUp } = await startHost();
    const di = await overHttp(url, { ...BO, sub: "di" });
    const firstPage = async () => (await bo.listComments({ ...RUN_1, limit: 1 })).comments[0].body;
    await post(bo, ["Kept 1", "Kept 2"]);
    const [{ id }] = (await bo.listComments(RUN_1)).comments;
    const restore = await backUp();
    await bo.editComment({ id, body: "Lost" });
    await bo.deactivateMember({ subject: "di" });
    expect(await firstPage()).toBe("Lost");
    await expect(di.getCaller()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
    const stream = await openStream(url, BO);
    let hasEnded = false;
    stream.ended.then(() => (hasEnded = true));
    await restore(postElsewhere(bodies));

    expect(await firstPage()).toBe("Kept 1");
    expect(await di.getCaller()).toMatchObject({ subject: "di" });
    await expect.poll(() => hasEnded).toBe(true);
    expect(stream.changes()).toEqual([]);
  });
});
