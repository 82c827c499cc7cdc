import { findPostgres } from "../support/postgres.ts";
import { assertDurableCommits } from "./database.ts";
import { assertWrkInstalled, CONNECTIONS } from "./load/wrk.ts";
import { parseOptions } from "./options.ts";
import { describeMachine, reportProgress } from "./report.ts";
import type { Suite } from "./suites/suite.ts";
import { throughput } from "./suites/throughput/suite.ts";

const suites: Suite[] = [throughput];

// A signal would skip the exit handlers that stop the servers and remove their folders.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const options = parseOptions(suites.flatMap((suite) => suite.scenarioNames));
assertWrkInstalled();
const postgres = await findPostgres();
if (!postgres) throw new Error("The benchmark needs PostgreSQL: install it, start Docker, or set TEST_DATABASE_URL.");

try {
  reportProgress(`Using PostgreSQL from ${postgres.source}`);
  await assertDurableCommits(postgres.url);
  for (const suite of suites) {
    if (!suite.scenarioNames.some((name) => options.scenarios.includes(name))) continue;
    console.log(`\n${await suite.run(postgres.url, options)}\n`);
  }
  console.log(await describeMachine(postgres.url));
  console.log(`wrk with ${CONNECTIONS} connections, ${options.seconds} s a run after a warm-up.`);
} finally {
  await postgres.stop();
}
