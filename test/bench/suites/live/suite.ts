import { createDatabase } from "../../../support/postgres.ts";
import type { Options } from "../../options.ts";
import { markdownTable, reportProgress } from "../../report.ts";
import type { ServerProcess } from "../../servers/server-process.ts";
import { startThreadline } from "../../servers/threadline.ts";
import type { Suite } from "../suite.ts";
import { feedLag } from "./feed-lag.ts";
import { inbox } from "./inbox.ts";
import type { Finding, Scenario } from "./scenario.ts";
import { STREAMS_PER_RESOURCE, streamScenarios } from "./streams.ts";
import { TIMED_SECONDS } from "./writer.ts";

const scenarios: Scenario[] = [...streamScenarios, feedLag, inbox];

/** How soon a write reaches streams and the feed, and what they cost as they grow. */
export const live: Suite = {
  name: "live",
  scenarioNames: scenarios.map(({ name }) => name),

  async run(postgresUrl, options) {
    const rows: string[][] = [];
    for (const scenario of scenarios) {
      if (!options.scenarios.includes(scenario.name)) continue;
      for (const { title, measured, target, isMet } of await runAlone(scenario, postgresUrl, options)) {
        reportProgress(`${title}: ${measured}`);
        rows.push([title, measured, `${target}, ${isMet ? "met" : "missed"}`]);
      }
    }
    return [
      markdownTable(["Scenario", "Measured", "Target"], rows),
      "",
      "A delay runs from sending the write's request to the event's arrival, so it includes the write itself.",
      `Writes are paced for ${TIMED_SECONDS} s after a warm-up, and each rate is the one reached.`,
      `Each resource has ${STREAMS_PER_RESOURCE} streams. Inboxes are all unread, with 50 notifications a resource.`,
    ].join("\n");
  },
};

async function runAlone(scenario: Scenario, postgresUrl: string, options: Options): Promise<Finding[]> {
  const { url, drop } = await createDatabase(postgresUrl);
  const servers: ServerProcess[] = [];

  async function startServer(env = {}): Promise<ServerProcess> {
    const label = `${scenario.name}-${servers.length + 1}`;
    const server = await startThreadline(label, { DATABASE_URL: url, ...env }, options);
    servers.push(server);
    return server;
  }

  try {
    return await scenario.run({ databaseUrl: url, startServer });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    await drop();
  }
}
