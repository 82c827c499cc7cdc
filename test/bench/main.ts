import { findPostgres } from "../support/postgres.ts";
import { assertDurableCommits } from "./database.ts";
import { withLatency } from "./latency.ts";
import { parseOptions } from "./options.ts";
import { describeMachine, reportProgress } from "./report.ts";
import { startMailServer } from "./servers/mail-server.ts";
import { attachments } from "./suites/attachments/suite.ts";
import { backfill } from "./suites/backfill/suite.ts";
import { citus } from "./suites/citus/suite.ts";
import { fairness } from "./suites/fairness/suite.ts";
import { hosting } from "./suites/hosting/suite.ts";
import { large } from "./suites/large/suite.ts";
import { live } from "./suites/live/suite.ts";
import { mail } from "./suites/mail/suite.ts";
import { mirrorSuite } from "./suites/mirror/suite.ts";
import { operations } from "./suites/operations/suite.ts";
import { pages } from "./suites/pages/suite.ts";
import { presence } from "./suites/presence/suite.ts";
import { privateSuite } from "./suites/private/suite.ts";
import { search } from "./suites/search/suite.ts";
import type { Suite } from "./suites/suite.ts";
import { throughput } from "./suites/throughput/suite.ts";
import { upgrade } from "./suites/upgrade/suite.ts";
import { web } from "./suites/web/suite.ts";

const suites: Suite[] = [
  pages,
  throughput,
  fairness,
  large,
  privateSuite,
  search,
  citus,
  hosting,
  attachments,
  operations,
  live,
  presence,
  mail,
  mirrorSuite,
  backfill,
  web,
  upgrade,
];

// A signal would skip the exit handlers that stop the servers and remove their folders.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const options = parseOptions(suites);
const chosen = suites.filter((suite) => suite.scenarioNames.some((name) => options.scenarios.includes(name)));
// Mail is the one feature that is off by default.
const smtp = await startMailServer();
options.settings = smtp.settings;
await (options.embedded ? runEmbedded() : runOnPostgres()).finally(smtp.stop);

async function runOnPostgres(): Promise<void> {
  const postgres = await findPostgres();
  if (!postgres) throw new Error("The benchmark needs PostgreSQL: install it, start Docker, or set TEST_DATABASE_URL.");
  try {
    reportProgress(`Using PostgreSQL from ${postgres.source}`);
    await assertDurableCommits(postgres.url);
    const url = await withLatency(postgres.url, options.latency);
    for (const suite of chosen) console.log(`\n${await suite.run(url, options)}\n`);
    console.log(await describeMachine(postgres.url));
  } finally {
    await postgres.stop();
  }
}

async function runEmbedded(): Promise<void> {
  for (const suite of chosen) {
    if (suite.runEmbedded) console.log(`\n${await suite.runEmbedded(options)}\n`);
    else reportProgress(`Skipped, as they need PostgreSQL: ${suite.scenarioNames.join(", ")}`);
  }
  console.log(await describeMachine());
}
