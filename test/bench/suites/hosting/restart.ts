import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import type { Scenario } from "./scenario.ts";

const RESTARTS = 5;

export const restart: Scenario = async (start) => {
  // A first start migrates, and is not a restart.
  await (await start()).stop();
  const times: number[] = [];
  for (let count = 0; count < RESTARTS; count++) {
    const began = performance.now();
    times.push(await withServer(start, async () => performance.now() - began));
  }
  return [[`Restart until ready, median of ${RESTARTS}`, `${formatNumber(percentile(times, 0.5))} ms`]];
};
