import { connectToEmbedded } from "@threadline/persistence-pg";
import { expect, test } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { embeddedFolder } from "../support/databases.ts";
import { startFleet } from "./support/fleet.ts";
import { expectRecovered, expectSoundTables } from "./support/invariants.ts";
import { underMixedLoad } from "./support/mixed-load.ts";

test("nothing is lost or doubled when a server on the embedded database is killed", async () => {
  const folder = await embeddedFolder();
  const fleet = await startFleet(1, { THREADLINE_DATA_DIR: folder });
  const kill = () => fleet.killAndRestart(0);
  const outcome = await underMixedLoad(fleet, [kill, kill, kill]);
  expect(outcome.retries, "The kills must have struck a request.").toBeGreaterThan(0);
  await expectRecovered(fleet, outcome);
  await fleet.stop();

  const { pool, close } = await connectToEmbedded(folder, console.error);
  cleanUp(close);
  await expectSoundTables(pool, outcome);
});
