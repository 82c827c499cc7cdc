import { expect, test } from "vitest";
import { poolFor } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { watchPresence } from "../support/presence.ts";
import { serverWith } from "../support/server.ts";
import { openStream } from "../support/streams.ts";
import { overHttp } from "../support/transports.ts";
import { ownCluster } from "./support/cluster.ts";
import { startPgBouncer } from "./support/pgbouncer.ts";

test("behind PgBouncer, streams hear of other servers' writes and presence, and nothing is left on its sessions", async () => {
  const DATABASE_URL = await startPgBouncer((await ownCluster()).url);
  const settings = { DATABASE_URL, THREADLINE_PREPARED_STATEMENTS: "false" };
  const [first, second] = [await serverWith(settings), await serverWith(settings)];
  const stream = await openStream(second.url, { workspace: "acme" });
  const bo = await overHttp(first.url, { workspace: "acme" });
  const { id } = await bo.createComment({ ...RUN_1, body: "Hi" });
  await expect.poll(stream.created).toEqual([id]);

  const watcher = await watchPresence(second.url, { workspace: "acme", sub: "ana" });
  await bo.setPresence({ ...RUN_1, threadId: id, state: "typing", ttl: 300 });
  await expect.poll(watcher.last).toEqual(["bo typing"]);
  await bo.createComment({ ...RUN_1, parentId: id, body: "Typed" });
  await expect.poll(watcher.last).toEqual(["bo viewing"]);
  await bo.setPresence({ ...RUN_1, state: "viewing", ttl: 1 });
  await expect.poll(watcher.last).toEqual([]);
  expect(second.logLines.join()).toContain("LISTEN is unavailable");
  await Promise.all([first.stop(), second.stop()]);

  // Five open transactions hold all five of its sessions.
  const pool = poolFor(DATABASE_URL);
  const clients = await Promise.all(Array.from({ length: 5 }, () => pool.connect()));
  const left = [];
  for (const client of clients) {
    await client.query("begin");
    const { rows } = await client.query(`
      select pg_listening_channels() as name
      union all select name from pg_settings where source = 'session' and name <> 'application_name'`);
    left.push(...rows);
  }
  for (const client of clients) client.release(true);
  expect(left).toEqual([]);
});
