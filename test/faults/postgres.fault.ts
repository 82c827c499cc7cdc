import { expect, test } from "vitest";
import { poolFor } from "../support/databases.ts";
import { ownCluster } from "./support/cluster.ts";
import { type Fleet, startFleet } from "./support/fleet.ts";
import { expectRecovered, expectSoundTables } from "./support/invariants.ts";
import { underMixedLoad } from "./support/mixed-load.ts";
import { startPgBouncer } from "./support/pgbouncer.ts";
import { startProxy } from "./support/proxy.ts";

async function expectToSurvive(fleet: Fleet, databaseUrl: string, faults: (() => unknown)[]): Promise<void> {
  const outcome = await underMixedLoad(fleet, faults);
  expect(outcome.retries, "The faults must have struck a request.").toBeGreaterThan(0);
  await expectRecovered(fleet, outcome);
  await fleet.stop();
  await expectSoundTables(poolFor(databaseUrl), outcome);
}

const killsIn = (fleet: Fleet) => [0, 1, 0, 1].map((index) => () => fleet.killAndRestart(index));

test("nothing is lost or doubled when servers are killed", async () => {
  const { url } = await ownCluster();
  const fleet = await startFleet(2, { DATABASE_URL: url });
  await expectToSurvive(fleet, url, killsIn(fleet));
});

test("nothing is lost or doubled when PostgreSQL crashes", async () => {
  const { url, crashAndRestart } = await ownCluster();
  const fleet = await startFleet(2, { DATABASE_URL: url });
  await expectToSurvive(fleet, url, Array(3).fill(crashAndRestart));
});

test("nothing is lost or doubled when connections are cut", async () => {
  const { url } = await ownCluster();
  const proxy = await startProxy(url);
  const fleet = await startFleet(2, { DATABASE_URL: proxy.url });
  await expectToSurvive(fleet, url, Array(8).fill(proxy.cut));
});

test("nothing is lost or doubled when connections are left half-open", async () => {
  const { url } = await ownCluster();
  const proxy = await startProxy(url);
  const fleet = await startFleet(2, { DATABASE_URL: proxy.url });
  await expectToSurvive(fleet, url, [proxy.halfOpen]);
});

test("nothing is lost or doubled when servers are killed behind PgBouncer in transaction mode", async () => {
  const { url } = await ownCluster();
  const settings = { DATABASE_URL: await startPgBouncer(url), THREADLINE_PREPARED_STATEMENTS: "false" };
  const fleet = await startFleet(2, settings);
  await expectToSurvive(fleet, url, killsIn(fleet));
});
