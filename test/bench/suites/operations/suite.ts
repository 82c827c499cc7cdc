import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { type Connection, connectToEmbedded, connectToServer } from "@threadline/persistence-pg";
import { createDatabase } from "../../../support/postgres.ts";
import { startThreadline } from "../../contenders/threadline-server.ts";
import type { Options } from "../../options.ts";
import { formatNumber, reportProgress } from "../../report.ts";
import { scratchFolder } from "../../scratch-folder.ts";
import type { Suite } from "../suite.ts";
import { singleRowRead } from "./cases/comments.ts";
import { MEMBERS } from "./cases/members.ts";
import { type Client, createClient } from "./client.ts";
import { measure, type Result } from "./measure.ts";
import { planRuns, timedOperations, untimedOperations } from "./plan.ts";
import { costTable } from "./table.ts";
import { http, mcp } from "./transports.ts";
import { seedWorkspace } from "./workspace/seed.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** Shared among the runs. A slow case overruns its share to get its fewest samples, so this leaves room in a minute. */
const BUDGET_MS = 30_000;
const WARM_UP_PASSES = 4;

/** The latency of each operation in the table, on a small resource and a large one. */
export const operationsSuite: Suite = {
  scenarioNames: ["operations", ...timedOperations],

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
  const workspace = await timed("Seeding", seedWorkspace(connection, options.comments).finally(connection.close));
  const server = await startThreadline("operations", { ...env, THREADLINE_CACHE_MB: "0" }, options.profileFolder);
  try {
    const client = createClient(server.origin);
    await client.call("syncMembers", { members: MEMBERS });
    const names = options.scenarios.includes("operations") ? timedOperations : options.scenarios;
    return report(await timed("Measuring", measureAll(names, client, workspace)), options);
  } finally {
    await server.stop();
  }
}

async function measureAll(names: string[], client: Client, workspace: Workspace): Promise<Result[]> {
  for (let pass = 0; pass < WARM_UP_PASSES; pass++) {
    for (const transport of [mcp, http]) await measure({ timedCase: singleRowRead, transport }, client, workspace, 400);
  }
  const runs = planRuns(names);
  const results: Result[] = [];
  for (const run of runs) results.push(await measure(run, client, workspace, BUDGET_MS / runs.length));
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
