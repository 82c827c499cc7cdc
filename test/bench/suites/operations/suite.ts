import { randomUUID } from "node:crypto";
import { settle } from "../../database.ts";
import type { Options } from "../../options.ts";
import { formatNumber, reportProgress } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { embeddedStarter, onStage, type StartServer } from "../../stage.ts";
import type { Suite } from "../suite.ts";
import { createClient } from "./client.ts";
import { createTimer, type Sample } from "./measure.ts";
import { runReplay } from "./run-replay.ts";
import { access } from "./scripts/access.ts";
import { annotations } from "./scripts/annotations.ts";
import { files } from "./scripts/files.ts";
import { github } from "./scripts/github.ts";
import { presence } from "./scripts/presence.ts";
import { reads } from "./scripts/reads.ts";
import { lastWrites, writes } from "./scripts/writes.ts";
import { settleFeed } from "./settle-feed.ts";
import { timingTable } from "./table.ts";
import { MEMBERS, MIRROR_EVENTS, seedWorkspace } from "./workspace.ts";

// Reads come first, to meet the data as it was seeded. Grants come last, because the first one changes how all is read.
const scripts = { ...reads, ...github, ...writes, ...annotations, ...files, ...presence, ...lastWrites, ...access };

const SETTINGS = {
  THREADLINE_CACHE_MB: "0",
  THREADLINE_ENCRYPTION_KEY: randomUUID(),
  THREADLINE_WEBHOOK_ALLOWED_NETWORKS: "127.0.0.1/32",
};

/** The latency of each operation over HTTP, MCP and the client, on a small resource and a large one. */
export const operations: Suite = {
  name: "operations",
  scenarioNames: Object.keys(scripts),
  run: (postgresUrl, options) =>
    onStage("operations", postgresUrl, options, (stage) => measure(stage.startServer, options, stage.databaseUrl)),
  runEmbedded: (options) => measure(embeddedStarter("operations", options), options),
};

function measure(startServer: StartServer, options: Options, databaseUrl?: string): Promise<string> {
  const start = () => startServer(SETTINGS);
  return withServer(start, async ({ origin }) => {
    const { call } = createClient(origin);
    reportProgress(`Seeding ${formatNumber(options.comments)} comments`);
    const timer = createTimer(origin, await seedWorkspace(origin, options.comments));
    await call("syncMembers", { members: MEMBERS });
    await runReplay(call, "rebuild");
    if (databaseUrl) await settle(databaseUrl);
    // Otherwise the first scripts would meet a process that has compiled nothing yet.
    const readScripts = Object.values(reads);
    for (const script of readScripts) await timer.repeatedly(script, options.warmUp / readScripts.length);

    let samples: Sample[] = [];
    for (const [name, script] of Object.entries(scripts)) {
      if (!options.scenarios.includes(name)) continue;
      // No script should pay for the notifications of the one before it.
      await settleFeed(call);
      reportProgress(`Timing ${name}`);
      samples = samples.concat(
        await (name in lastWrites ? timer.once(script) : timer.repeatedly(script, options.seconds)),
      );
    }
    return [
      timingTable(samples),
      `Milliseconds, one request at a time, caching off, in a workspace of ${formatNumber(options.comments)} comments and ${formatNumber(MIRROR_EVENTS)} GitHub events.`,
      "Small is a resource and an inbox of 50, with a thread of 20 replies. Large is 50,000, with 5,000 replies.",
      "A tenth of their threads have an anchor. Small has 3 people present and a file of 1 kB, and large 1,000 and 500 kB.",
      "The wide inboxes hold 100 and 100,000, with 50 on each resource, if the workspace has comments enough.",
      "An operation on the whole workspace does the same work in both columns.",
    ].join("\n");
  });
}
