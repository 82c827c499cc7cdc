import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type FakeGitHub, startFakeGitHub } from "../../../github/fake/fake-github.ts";
import { countRows } from "../../database.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { onStage, type Stage } from "../../stage.ts";
import { createClient } from "../operations/client.ts";
import type { Suite } from "../suite.ts";
import { COMMENTS, FEWEST_REQUESTS, ITEMS, seedRepository } from "./seed.ts";

const PATIENCE_MS = 900_000;
const EARLY_OBJECTS = 20_000;

/** What it costs to read a large repository's past from a fake GitHub. */
export const backfill: Suite = {
  name: "backfill",
  scenarioNames: ["backfill"],

  async run(postgresUrl, options) {
    const github = await startFakeGitHub();
    const rows = await onStage("backfill", postgresUrl, options, (stage) => measure(github, stage)).finally(
      github.stop,
    );
    const note = "The fake GitHub shares the machine, and its own time is included. It allows 5,000 requests an hour.";
    return `${markdownTable(["Backfill", "Measured"], rows)}\n\n${note}`;
  },
};

async function measure(github: FakeGitHub, { databaseUrl, startServer }: Stage): Promise<string[][]> {
  const { fullName, reviews } = seedRepository(github.world);
  const server = await startServer({ THREADLINE_ENCRYPTION_KEY: randomUUID(), THREADLINE_GITHUB_API_URL: github.url });
  const { call } = createClient(server.origin);
  await call("setGitHubConnection", { token: "for-the-fake" });

  const start = performance.now();
  let source = await call("addGitHubRepository", { fullName });
  let earlyRssMb: number | undefined;
  while (source.backfilling) {
    assert.ifError(source.lastError);
    assert.ok(performance.now() - start < PATIENCE_MS, `It gave up after ${source.fetched} objects.`);
    await sleep(250);
    [source = source] = (await call("getGitHubStatus", {})).sources;
    if (source.fetched >= EARLY_OBJECTS) earlyRssMb ??= server.peakRssMb();
  }
  const seconds = (performance.now() - start) / 1000;

  assert.equal(await countRows(databaseUrl, "threadline.github_items"), ITEMS);
  assert.equal(await countRows(databaseUrl, "threadline.github_comments"), COMMENTS + reviews.length);
  const requests = (await call("listGitHubRuns", {})).runs.reduce((sum, run) => sum + run.requests, 0);
  return [
    [`${formatNumber(ITEMS)} items, ${formatNumber(COMMENTS)} comments`, `${formatNumber(seconds, 1)} s`],
    ["Requests", `${formatNumber(requests)}, against a minimum of ${formatNumber(FEWEST_REQUESTS)}`],
    [`Peak RSS after ${formatNumber(EARLY_OBJECTS)} objects`, `${formatNumber(earlyRssMb ?? Number.NaN)} MB`],
    ["Peak RSS at the end", `${formatNumber(server.peakRssMb() ?? Number.NaN)} MB`],
  ];
}
