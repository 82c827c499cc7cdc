import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type FakeGitHub, startFakeGitHub } from "../../../github/fake/fake-github.ts";
import { createDatabase } from "../../../support/postgres.ts";
import { countRows } from "../../database.ts";
import { formatNumber, markdownTable, reportProgress } from "../../report.ts";
import type { ServerProcess } from "../../servers/server-process.ts";
import { startThreadline } from "../../servers/threadline.ts";
import { createClient } from "../operations/client.ts";
import type { Suite } from "../suite.ts";
import { COMMENTS, FEWEST_REQUESTS, ITEMS, seedRepository } from "./seed.ts";

const PATIENCE_MS = 900_000;
const MILESTONES = [20_000, 60_000, 100_000];

/** What it costs to read a large repository's past from a fake GitHub. */
export const backfill: Suite = {
  name: "backfill",
  scenarioNames: ["backfill"],

  async run(postgresUrl, options) {
    const github = await startFakeGitHub();
    const { url, drop } = await createDatabase(postgresUrl);
    const env = { DATABASE_URL: url, THREADLINE_ENCRYPTION_KEY: randomUUID(), THREADLINE_GITHUB_API_URL: github.url };
    const server = await startThreadline("backfill", env, options);
    try {
      return [
        markdownTable(["Backfill", "Measured"], await measure(github, server, url)),
        "",
        "The fake GitHub shares the machine, and its own time is included. It allows 5,000 requests an hour.",
      ].join("\n");
    } finally {
      await server.stop();
      github.stop();
      await drop();
    }
  },
};

async function measure(github: FakeGitHub, server: ServerProcess, databaseUrl: string): Promise<string[][]> {
  const { fullName, reviews } = seedRepository(github.world);
  const { call } = createClient(server.origin);
  const peak = (when: string): string[] => [`Peak RSS ${when}`, `${formatNumber(server.peakRssMb() ?? Number.NaN)} MB`];
  const peaks = [peak("before")];
  await call("setGitHubConnection", { token: "for-the-fake" });

  reportProgress(`Backfilling ${formatNumber(ITEMS)} items and ${formatNumber(COMMENTS)} comments`);
  const start = performance.now();
  let source = await call("addGitHubRepository", { fullName });
  for (const milestones = [...MILESTONES]; source.backfilling; ) {
    assert.ok(
      !source.lastError && performance.now() - start < PATIENCE_MS,
      source.lastError ?? `It gave up after ${source.fetched} objects.`,
    );
    await sleep(250);
    [source = source] = (await call("getGitHubStatus", {})).sources;
    if (source.fetched >= (milestones[0] ?? Number.POSITIVE_INFINITY))
      peaks.push(peak(`after ${formatNumber(milestones.shift() as number)} objects`));
  }
  const seconds = (performance.now() - start) / 1000;

  assert.equal(await countRows(databaseUrl, "threadline.github_items"), ITEMS);
  assert.equal(await countRows(databaseUrl, "threadline.github_comments"), COMMENTS + reviews.length);
  const requests = (await call("listGitHubRuns", {})).runs.reduce((sum, run) => sum + run.requests, 0);
  return [
    [`${formatNumber(ITEMS)} items, ${formatNumber(COMMENTS)} comments`, `${formatNumber(seconds, 1)} s`],
    ["Requests", `${formatNumber(requests)}, against a minimum of ${formatNumber(FEWEST_REQUESTS)}`],
    ...peaks,
    peak("at the end"),
  ];
}
