import { setTimeout as sleep } from "node:timers/promises";
import { createDatabase } from "../../../support/postgres.ts";
import { drainFeed } from "../../feed.ts";
import { type Request, sendForText } from "../../load/http.ts";
import type { Options } from "../../options.ts";
import { formatNumber, markdownTable, reportProgress } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { startThreadline, tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Suite } from "../suite.ts";
import { type Case, cases, type Operation } from "./cases.ts";
import { seed } from "./seed.ts";

const PAUSE_MS = 5;
const WARM_UP_MS = 1_000;

/** Each large operation, while somebody else posts to another resource of the same workspace. */
export const large: Suite = {
  name: "large",
  scenarioNames: Object.keys(cases),

  async run(postgresUrl, options) {
    const rows: string[][] = [];
    for (const [name, make] of Object.entries(cases)) {
      if (!options.scenarios.includes(name)) continue;
      const { url, drop } = await createDatabase(postgresUrl);
      rows.push(...(await runCase(name, make(), url, options).finally(drop)));
    }
    return markdownTable(["Operation", "Takes, ms", "Posts meanwhile", "Longest post, ms", "Peak RSS, MB"], rows);
  },
};

async function runCase(
  workspace: string,
  { records, operations }: Case,
  url: string,
  options: Options,
): Promise<string[][]> {
  reportProgress(`Seeding ${workspace}`);
  await seed(url, workspace, records);
  const authorization = `Bearer ${await tokenFor("bo", "service", undefined, workspace)}`;
  const post: Request = {
    method: "POST",
    path: "/comments",
    headers: {
      authorization: `Bearer ${await tokenFor("cy", "member", undefined, workspace)}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ resourceType: RESOURCE_TYPE, resourceId: "other", body: "Hello" }),
  };

  const start = () => startThreadline(workspace, { DATABASE_URL: url }, options);
  return withServer(start, async ({ origin, peakRssMb }) => {
    await timePostsDuring(sleep(WARM_UP_MS), origin, post);
    await drainFeed(url);
    const rows: string[][] = [];
    for (const operation of operations) {
      const began = performance.now();
      const answered = sendForText(origin, { ...operation, headers: { authorization, ...contentTypeOf(operation) } });
      const took = answered.then(() => performance.now() - began);
      const waits = await timePostsDuring(took, origin, post);
      const figures = [await took, waits.length, Math.max(...waits), peakRssMb() ?? Number.NaN];
      rows.push([operation.what, ...figures.map((figure) => formatNumber(figure))]);
    }
    return rows;
  });
}

function contentTypeOf({ path, body }: Operation): Record<string, string> {
  if (body === undefined) return {};
  return { "content-type": path.startsWith("/workspace/import") ? "application/x-ndjson" : "application/json" };
}

async function timePostsDuring(work: Promise<unknown>, origin: string, post: Request): Promise<number[]> {
  let isOver = false;
  function end(): void {
    isOver = true;
  }
  work.then(end, end);
  const waits: number[] = [];
  while (!isOver) {
    const began = performance.now();
    await sendForText(origin, post);
    waits.push(performance.now() - began);
    await sleep(PAUSE_MS);
  }
  return waits;
}
