import { chromiumPath, launchChromium, NO_CHROMIUM } from "../../../support/chromium.ts";
import { createDatabase } from "../../../support/postgres.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { startThreadline, tokenFor } from "../../servers/threadline.ts";
import type { Suite } from "../suite.ts";
import { PAINTED, timeToPaint } from "./paint.ts";
import { seedResources } from "./seed.ts";

const SIZES = [50, 50_000];
const ROUNDS = 20;
const TARGET_MS = 200;

/** How soon a timeline is on screen in Chromium. */
export const web: Suite = {
  name: "web",
  scenarioNames: ["web"],

  async run(postgresUrl, options) {
    if (!chromiumPath) return `The web suite was skipped. ${NO_CHROMIUM}`;
    const { url, drop } = await createDatabase(postgresUrl);
    try {
      await seedResources(url, SIZES);
      // Without the cache, every round reads the timeline from the database.
      const server = await startThreadline("web", { DATABASE_URL: url, THREADLINE_CACHE_MB: "0" }, options);
      return await measure(server.origin).finally(server.stop);
    } finally {
      await drop();
    }
  },
};

async function measure(origin: string): Promise<string> {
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
