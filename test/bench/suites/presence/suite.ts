import { setTimeout as sleep } from "node:timers/promises";
import { createDatabase } from "../../../support/postgres.ts";
import { type RunningSide, startSide } from "../../compare/running-side.ts";
import { threadlineSide } from "../../compare/sides.ts";
import { cpuUse } from "../../cpu-time.ts";
import { query, settle, switchOffAutovacuum } from "../../database.ts";
import { assertWrkInstalled } from "../../load/wrk.ts";
import type { Options } from "../../options.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable, reportProgress } from "../../report.ts";
import { mix } from "../pages/calls.ts";
import { seedThreadline } from "../pages/threadline.ts";
import { generateWorkspaces } from "../pages/workspaces.ts";
import type { Suite } from "../suite.ts";
import { openPages, type Page, pagesIn } from "./crowd.ts";

const MAX_TURNS = 4;
const MAX_WARM_UP_SECONDS = 10;
const CPU_SECONDS = 6;
const SETTLE_MS = 1_000;
const TARGET = 0.1;

/** What presence costs the pages' mix. One server takes turns with no pages open, with pages, and with presence too. */
export const presence: Suite = {
  name: "presence",
  scenarioNames: ["presence"],

  async run(postgresUrl, options) {
    assertWrkInstalled();
    const workspaces = generateWorkspaces();
    const side = threadlineSide(options, (origin) => seedThreadline(origin, workspaces));
    const template = await createDatabase(postgresUrl);
    try {
      const api = await side.seed(template.url);
      await switchOffAutovacuum(template.url);
      await settle(template.url);
      const scenario = { name: "presence", title: "Presence", isNeverIdle: true, nextCall: mix };
      const running = await startSide(postgresUrl, { side, api, template }, scenario);
      return await measure(running, await pagesIn(workspaces), options).finally(running.stop);
    } finally {
      await template.drop();
    }
  },
};

async function measure(running: RunningSide, pages: Page[], options: Options): Promise<string> {
  const { server, databaseUrl } = running;
  const turns = Math.min(options.turns, MAX_TURNS);
  const people = formatNumber(pages.length);
  const cases = [
    { title: "No pages open", open: [], hasPresence: false },
    { title: `${people} pages with a stream each`, open: pages, hasPresence: false },
    { title: "The same with presence", open: pages, hasPresence: true },
  ].map((each) => ({ ...each, rates: [] as number[], idle: [] as string[] }));

  await running.warmUp(Math.min(options.warmUp, MAX_WARM_UP_SECONDS));
  for (let round = 1; round <= turns; round++) {
    for (const { title, open, hasPresence, rates, idle } of cases) {
      const crowd = await openPages(server.origin, open, hasPresence);
      await sleep(SETTLE_MS);
      const { perSecond } = await running.takeTurn(options.seconds);
      rates.push(perSecond);
      reportProgress(`${title}: ${formatNumber(perSecond)} req/s`);
      if (round === turns) {
        const before = { ...crowd.counts };
        const cpu = await cpuUse(server.pid, databaseUrl, () => sleep(CPU_SECONDS * 1000));
        const traffic = [crowd.counts.calls - before.calls, crowd.counts.events - before.events];
        idle.push(...[...cpu, ...traffic.map((count) => count / CPU_SECONDS)].map((value) => formatNumber(value)));
      }
      await crowd.leave();
      await query(databaseUrl, "TRUNCATE threadline.presence");
    }
  }

  const [, without, withPresence] = cases.map(({ rates }) => rates) as [number[], number[], number[]];
  const costs = withPresence.map((rate, turn) => 1 - rate / (without[turn] as number));
  const cost = 1 - sumOf(withPresence) / sumOf(without);
  const percent = (share: number): string => `${formatNumber(share * 100, 1)}%`;
  const table = markdownTable(
    ["Meanwhile", "The mix, req/s", "Server CPU, ms/s", "PostgreSQL CPU, ms/s", "PUTs a second", "Events a second"],
    cases.map(({ title, rates, idle }) => [title, formatNumber(percentile(rates, 0.5)), ...idle]),
  );
  return `${table}

Presence costs the mix ${percent(cost)}, and from ${percent(Math.min(...costs))} to ${percent(Math.max(...costs))} in ${turns} turns of ${options.seconds} s. The target is under ${TARGET * 100}%: ${cost < TARGET ? "met" : "missed"}. The last four columns are measured without the mix.`;
}

function sumOf(rates: number[]): number {
  return rates.reduce((sum, rate) => sum + rate, 0);
}
