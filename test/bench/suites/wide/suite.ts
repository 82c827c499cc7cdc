import { createDatabase } from "../../../support/postgres.ts";
import type { ServerProcess } from "../../contenders/server-process.ts";
import { withServer } from "../../contenders/server-process.ts";
import { startThreadline } from "../../contenders/threadline-server.ts";
import { query } from "../../database.ts";
import { drainFeed } from "../../feed.ts";
import { applyLoad, type Call } from "../../load/apply-load.ts";
import { CONNECTIONS } from "../../load/wrk.ts";
import type { Options } from "../../options.ts";
import { formatNumber, markdownTable, reportProgress } from "../../report.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import type { Suite } from "../suite.ts";
import { type Scenario, scenarios, skewedMix } from "./scenarios.ts";
import { seedTenants, type Tenants } from "./tenants.ts";

const WARM_UP_SECONDS = 3;

interface Stage {
  url: string;
  start(label: string): Promise<ServerProcess>;
  tenants: Tenants;
  random: Random;
}

/** Many small workspaces, long and Chinese text and unusual tokens, and memory over a long run. */
export const wide: Suite = {
  name: "wide",
  scenarioNames: ["wide", "memory"],

  async run(postgresUrl, options) {
    const { url, drop } = await createDatabase(postgresUrl);
    const start = (label: string) => startThreadline(label, { DATABASE_URL: url }, options);
    try {
      reportProgress("Seeding 1,000 workspaces");
      const tenants = await withServer(
        () => start("seed"),
        ({ origin }) => seedTenants(origin).finally(() => drainFeed(url)),
      );
      await query(url, "VACUUM ANALYZE");
      const stage = { url, start, tenants, random: seededRandom(19_700_103) };
      const tables: string[] = [];
      if (options.scenarios.includes("wide")) tables.push(await timeEach(stage, options));
      if (options.scenarios.includes("memory")) tables.push(await watchMemory(stage, options));
      return tables.join("\n\n");
    } finally {
      await drop();
    }
  },
};

async function timeEach(stage: Stage, { seconds }: Options): Promise<string> {
  const rows: string[][] = [];
  for (const [index, scenario] of scenarios.entries()) {
    await query(stage.url, "CHECKPOINT");
    const [warmUp, calls] = [await callsOf(scenario, stage), await callsOf(scenario, stage)];
    await withServer(
      () => stage.start(`wide-${index}`),
      async ({ origin, peakRssMb }) => {
        await applyLoad(origin, warmUp, WARM_UP_SECONDS);
        const timed = await applyLoad(origin, calls, seconds);
        const { clearedInMs } = await drainFeed(stage.url);
        const figures = [timed.answered / timed.seconds, timed.p99Ms, peakRssMb() ?? Number.NaN, clearedInMs];
        rows.push([scenario.title, ...figures.map((figure) => formatNumber(figure))]);
        reportProgress(`${rows.at(-1)?.join(" | ")}`);
      },
    );
  }
  const table = markdownTable(["Scenario", "req/s", "p99 ms", "Peak RSS MB", "Feed caught up in ms"], rows);
  return `${table}\n\nwrk with ${CONNECTIONS} connections, ${seconds} s a run after a warm-up.`;
}

async function watchMemory(stage: Stage, { minutes }: Options): Promise<string> {
  const calls = await callsOf(skewedMix, stage);
  const rows = await withServer(
    () => stage.start("memory"),
    async ({ origin, peakRssMb }) => {
      const byMinute: string[][] = [];
      for (let minute = 1; minute <= minutes; minute++) {
        const { answered, seconds } = await applyLoad(origin, calls, 60);
        byMinute.push([minute, answered / seconds, peakRssMb() ?? Number.NaN].map((figure) => formatNumber(figure)));
      }
      return byMinute;
    },
  );
  return `${markdownTable(["Minute", "req/s", "Peak RSS so far, MB"], rows)}\n\n${skewedMix.title}.`;
}

async function callsOf({ distinct, nextCall }: Scenario, { tenants, random }: Stage): Promise<Call[]> {
  const calls: Call[] = [];
  while (calls.length < distinct) calls.push(await nextCall(tenants, random));
  return calls;
}
