import type { Options } from "../../options.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { embeddedStarter, onStage, type StartServer } from "../../stage.ts";
import type { Suite } from "../suite.ts";
import { neighbour } from "./neighbour.ts";
import { transfer } from "./transfer.ts";

const RESTARTS = 5;

// In this order, so that the others meet the comments that the transfer leaves.
const scenarios = { transfer, neighbour, restart };

/** What an operator notices: moving data, a noisy neighbour and restarts. */
export const hosting: Suite = {
  name: "hosting",
  scenarioNames: Object.keys(scenarios),
  run: (postgresUrl, options) =>
    onStage("hosting", postgresUrl, options, ({ startServer }) => runChosen(startServer, options)),
  runEmbedded: (options) => runChosen(embeddedStarter("hosting", options), options),
};

async function runChosen(start: StartServer, options: Options): Promise<string> {
  const rows: string[][] = [];
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (options.scenarios.includes(name)) rows.push(...(await scenario(start, options)));
  }
  return markdownTable(["What", "Result"], rows);
}

async function restart(start: StartServer): Promise<string[][]> {
  // A first start migrates, and is not a restart.
  await (await start()).stop();
  const times: number[] = [];
  while (times.length < RESTARTS) {
    const began = performance.now();
    times.push(await withServer(start, async () => performance.now() - began));
  }
  return [[`Restart until ready, median of ${RESTARTS}`, `${formatNumber(percentile(times, 0.5))} ms`]];
}
