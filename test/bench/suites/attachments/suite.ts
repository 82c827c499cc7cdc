import { hasSwift, NO_SWIFT, startSwift } from "../../../support/swift.ts";
import type { Options } from "../../options.ts";
import { markdownTable, reportProgress } from "../../report.ts";
import { embeddedStarter, onStage, type StartServer } from "../../stage.ts";
import type { Suite } from "../suite.ts";
import { fiftyFiles } from "./fifty-files.ts";
import { imageTimeline } from "./image-timeline.ts";
import { singleFiles } from "./single-files.ts";

const scenarios = { "single-files": singleFiles, "fifty-files": fiftyFiles, "image-timeline": imageTimeline };

export const attachments: Suite = {
  name: "attachments",
  scenarioNames: Object.keys(scenarios),

  async run(postgresUrl, options) {
    const runWith = (env: Record<string, string>) =>
      onStage("attachments", postgresUrl, options, ({ startServer }) => runChosen(() => startServer(env), options));
    const inDatabase = await runWith({});
    if (!hasSwift) {
      reportProgress(NO_SWIFT);
      return markdownTable(["What", "PostgreSQL"], inDatabase);
    }
    const swift = await startSwift();
    const inS3 = await runWith((await swift.newBucket()).env).finally(swift.stop);
    const rows = inDatabase.map((row, index) => [...row, inS3[index]?.[1] as string]);
    return markdownTable(["What", "PostgreSQL", "S3"], rows);
  },

  async runEmbedded(options) {
    return markdownTable(["What", "Embedded"], await runChosen(embeddedStarter("attachments", options), options));
  },
};

async function runChosen(start: StartServer, options: Options): Promise<string[][]> {
  const rows: string[][] = [];
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (options.scenarios.includes(name)) rows.push(...(await scenario(start)));
  }
  return rows;
}
