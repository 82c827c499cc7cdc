import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createDatabase } from "../../../support/postgres.ts";
import type { Options } from "../../options.ts";
import { markdownTable } from "../../report.ts";
import { scratchFolder } from "../../scratch-folder.ts";
import { startThreadline } from "../../servers/threadline.ts";
import type { Suite } from "../suite.ts";
import { neighbour } from "./neighbour.ts";
import { restart } from "./restart.ts";
import type { Scenario } from "./scenario.ts";
import { transfer } from "./transfer.ts";

// In this order, so that the others meet the comments that the first one leaves.
const scenarios: Record<string, Scenario> = { transfer, neighbour, restart };

/** What an operator notices: moving data, a noisy neighbour and restarts. */
export const hosting: Suite = {
  name: "hosting",
  scenarioNames: Object.keys(scenarios),

  async run(postgresUrl, options) {
    const { url, drop } = await createDatabase(postgresUrl);
    return runChosen({ DATABASE_URL: url }, options).finally(drop);
  },

  runEmbedded: (options) => runChosen({ THREADLINE_DATA_DIR: mkdtempSync(join(scratchFolder, "embedded-")) }, options),
};

async function runChosen(env: Record<string, string>, options: Options): Promise<string> {
  const rows: string[][] = [];
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (!options.scenarios.includes(name)) continue;
    rows.push(...(await scenario(() => startThreadline(name, env, options), options)));
  }
  return markdownTable(["What", "Result"], rows);
}
