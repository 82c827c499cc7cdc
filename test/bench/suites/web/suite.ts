import type { Browser } from "playwright-core";
import { chromiumPath, launchChromium, NO_CHROMIUM } from "../../../support/chromium.ts";
import { settle } from "../../database.ts";
import { drainFeed } from "../../feed.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { onStage } from "../../stage.ts";
import { SUBJECTS } from "../../workload/comments.ts";
import { comment, importRecords, times } from "../../workload/records.ts";
import type { Suite } from "../suite.ts";
import { anchoredThreads, PAGES, THREADS, timeAnnotations } from "./annotations.ts";
import { LOADED, timeLongTimeline } from "./long-timeline.ts";
import { PAINTED, timeToPaint } from "./paint.ts";

const SIZES = [50, 50_000];
const ROUNDS = 20;
const TARGET_MS = 200;

/** How soon a timeline is on screen in Chromium, how smooth a long one is, and how soon anchors are placed. */
export const web: Suite = {
  name: "web",
  scenarioNames: ["web-paint", "web-long", "web-anchors"],

  async run(postgresUrl, options) {
    if (!chromiumPath) return `The web suite was skipped. ${NO_CHROMIUM}`;
    return onStage("web", postgresUrl, options, async ({ databaseUrl, startServer }) => {
      // Without the cache, every round reads the timeline from the database.
      const { origin } = await startServer({ THREADLINE_CACHE_MB: "0" });
      const hasTimelines = ["web-paint", "web-long"].some((name) => options.scenarios.includes(name));
      await importRecords(origin, [...(hasTimelines ? SIZES.flatMap(threads) : []), ...anchoredThreads()]);
      await drainFeed(databaseUrl);
      await settle(databaseUrl);
      const tables = [];
      if (options.scenarios.includes("web-paint")) tables.push(await measurePaint(origin));
      if (options.scenarios.includes("web-long")) tables.push(await measureLong(origin));
      if (options.scenarios.includes("web-anchors")) tables.push(await measureAnchors(origin));
      return tables.join("\n\n");
    });
  },
};

/** A resource that is named after its size. No comment is a reply, so a page holds exactly 50. */
function threads(size: number): object[] {
  return times(size, (index) => comment(String(size), { author: SUBJECTS[index % SUBJECTS.length] }));
}

async function measureLong(origin: string): Promise<string> {
  const token = await tokenFor("user-1");
  return tableOf(`With ${formatNumber(LOADED)} comments loaded`, (browser) =>
    timeLongTimeline(browser, origin, token, String(SIZES.at(-1))),
  );
}

async function measureAnchors(origin: string): Promise<string> {
  const token = await tokenFor("user-1");
  return tableOf(`${THREADS} threads on ${PAGES} pages (target ${TARGET_MS} ms)`, (browser) =>
    timeAnnotations(browser, origin, token),
  );
}

async function tableOf(title: string, time: (browser: Browser) => Promise<Record<string, number[]>>): Promise<string> {
  const browser = await launchChromium();
  const rows = Object.entries(await time(browser).finally(() => browser.close())).map(([name, times]) => [
    name,
    ...[0.5, 0.95].map((share) => `${formatNumber(percentile(times, share))} ms`),
  ]);
  return markdownTable([title, "p50", "p95"], rows);
}

async function measurePaint(origin: string): Promise<string> {
  const token = await tokenFor("user-0");
  const browser = await launchChromium();
  const series = SIZES.map((size) => ({ size, times: [] as number[] }));
  try {
    // Round 0 warms the server up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { size, times } of series) {
        const ms = await timeToPaint(browser, origin, token, String(size));
        if (round > 0) times.push(ms);
      }
    }
  } finally {
    await browser.close();
  }
  const rows = series.map(({ size, times }) => [
    formatNumber(size),
    ...[0.5, 0.95].map((share) => `${formatNumber(percentile(times, share))} ms`),
    `p95 within ${TARGET_MS} ms, ${percentile(times, 0.95) <= TARGET_MS ? "met" : "missed"}`,
  ]);
  return [
    markdownTable(["Comments on the resource", "p50", "p95", "Target"], rows),
    "",
    `From creating the provider and the timeline to ${PAINTED} comments painted, in Chromium ${browser.version()} without a GPU.`,
    `Each of ${ROUNDS} rounds has a new profile, with the script already loaded. The server's cache is off.`,
  ].join("\n");
}
