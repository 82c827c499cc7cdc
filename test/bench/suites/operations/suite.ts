import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { isReadOnly, operations } from "@threadline/contracts";
import { type Connection, connectToEmbedded, connectToServer } from "@threadline/persistence-pg";
import { createDatabase } from "../../../support/postgres.ts";
import type { Options } from "../../options.ts";
import { formatNumber, reportProgress } from "../../report.ts";
import { scratchFolder } from "../../scratch-folder.ts";
import { startThreadline } from "../../servers/threadline.ts";
import type { Suite } from "../suite.ts";
import { singleRowRead } from "./cases/comments.ts";
import { MEMBERS } from "./cases/members.ts";
import { createClient } from "./client.ts";
import { measure, type Result, type Stage } from "./measure.ts";
import { planRuns, timedOperations, untimedOperations } from "./plan.ts";
import { runReplay } from "./run-replay.ts";
import { settleFeed } from "./settle-feed.ts";
import { costTable } from "./table.ts";
import { http, mcp } from "./transports.ts";
import { MIRROR_EVENTS, seedWorkspace } from "./workspace/seed.ts";

/** Shared among the runs. A slow case overruns its share to get its fewest samples, so this leaves room in a minute. */
const BUDGET_MS = 30_000;
const WARM_UP_PASSES = 4;

/** The latency of the operations that pages and agents call, on a small resource and a large one. */
export const operationsSuite: Suite = {
  name: "operations",
  scenarioNames: timedOperations,

  async run(postgresUrl, options) {
    const { url, drop } = await createDatabase(postgresUrl);
    try {
      return await seedAndTime(connectToServer(url, console.error), { DATABASE_URL: url }, options);
    } finally {
      await drop();
    }
  },

  async runEmbedded(options) {
    const folder = mkdtempSync(join(scratchFolder, "embedded-"));
    return seedAndTime(await connectToEmbedded(folder, console.error), { THREADLINE_DATA_DIR: folder }, options);
  },
};

async function seedAndTime(connection: Connection, env: Record<string, string>, options: Options): Promise<string> {
  reportProgress(`Seeding ${formatNumber(options.comments)} comments`);
  const workspace = await timed("Seeding", seedWorkspace(connection, options.comments));
  const settings = { ...env, THREADLINE_CACHE_MB: "0" };
  const server = await startThreadline("operations", settings, options);
  try {
    const client = createClient(server.origin);
    await client.call("syncMembers", { members: MEMBERS });
    await runReplay(client.call, "rebuild");
    return report(await timed("Measuring", measureAll(options.scenarios, { client, workspace })), options);
  } finally {
    await server.stop();
  }
}

async function measureAll(names: string[], stage: Stage): Promise<Result[]> {
  for (let pass = 0; pass < WARM_UP_PASSES; pass++) {
    for (const transport of [mcp, http]) await measure({ timedCase: singleRowRead, transport }, stage, 400);
  }
  const runs = planRuns(names);
  const results: Result[] = [];
  for (const run of runs) {
    results.push(await measure(run, stage, BUDGET_MS / runs.length));
    // So that no case pays for the notifications of the one before it.
    const { operation } = run.timedCase;
    if (!isReadOnly(operations[operation])) await settleFeed(stage.client.call, stage.workspace.resources.small);
  }
  return results;
}

function report(results: Result[], { comments }: Options): string {
  const reference = results.find(
    ({ timedCase, transport }) => timedCase === singleRowRead && transport === http,
  ) as Result;
  return [
    costTable(results, reference.large.p50Ms),
    "",
    `Milliseconds, one request at a time, caching off, in a workspace of ${formatNumber(comments)} comments.`,
    "Small is a resource of 50 comments. Large is one of 50,000, or the whole workspace where there is no small.",
    "Inboxes have the same sizes. The seeded replies of the longest thread notify only the resource's follower.",
    `The GitHub mirror holds ${formatNumber(MIRROR_EVENTS)} events.`,
    "Cost is the slower p50 over that of getComment by HTTP. Under 20 samples, p95 is the slowest one.",
    `Operations without a case: ${untimedOperations.join(", ") || "none"}.`,
  ].join("\n");
}

async function timed<Value>(step: string, work: Promise<Value>): Promise<Value> {
  const start = performance.now();
  const value = await work;
  reportProgress(`${step} took ${formatNumber((performance.now() - start) / 1000)} s`);
  return value;
}
