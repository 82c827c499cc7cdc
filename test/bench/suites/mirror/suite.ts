import { randomUUID } from "node:crypto";
import { connectToServer, createPersistence, migrate } from "@threadline/persistence-pg";
import { createDatabase } from "../../../support/postgres.ts";
import type { Options } from "../../options.ts";
import { formatNumber, markdownTable, reportProgress } from "../../report.ts";
import { startThreadline } from "../../servers/threadline.ts";
import { REAL, type Shapes, SMALL } from "../../workload/github/shapes.ts";
import type { Suite } from "../suite.ts";
import { findingsOf } from "./findings.ts";
import { TIMED_DELIVERIES, WARM_UP_DELIVERIES } from "./ingest.ts";
import { measure, type Stage } from "./measure.ts";

interface Log {
  name: string;
  shapes: Shapes;
  /** Its length, as a multiple of `--events`. */
  scale: number;
}

const encryptionKey = randomUUID();

const logs: Log[] = [
  { name: "mirror-real", shapes: REAL, scale: 1 },
  { name: "mirror-small", shapes: SMALL, scale: 10 },
];

/** What the GitHub mirror's deliveries and replays cost on a long log. */
export const mirrorSuite: Suite = {
  name: "mirror",
  scenarioNames: logs.map(({ name }) => name),

  async run(postgresUrl, options) {
    const rows: string[][] = [];
    for (const log of logs) {
      if (!options.scenarios.includes(log.name)) continue;
      const findings = await runAlone(log, postgresUrl, options);
      for (const [title, measured] of findings) reportProgress(`${title}: ${measured}`);
      rows.push(...findings);
    }
    return [
      markdownTable(["Scenario", "Measured", "Target"], rows),
      "",
      `A delivery is the median of ${TIMED_DELIVERIES} over HTTP, one at a time, after ${WARM_UP_DELIVERIES} to warm up.`,
      "The empty log is another database, which holds only those. Each replay runs on a newly started server.",
      "The rebuild replaces a full mirror, and its time includes deleting the old rows. The heal writes no row.",
    ].join("\n");
  },
};

async function runAlone({ name, shapes, scale }: Log, postgresUrl: string, options: Options): Promise<string[][]> {
  const [full, empty] = [await createDatabase(postgresUrl), await createDatabase(postgresUrl)];
  const { pool, close } = connectToServer(full.url, console.error);
  let peakRssMb = 0;

  const withServer: Stage["withServer"] = async (step, databaseUrl, work) => {
    const env = { DATABASE_URL: databaseUrl, THREADLINE_ENCRYPTION_KEY: encryptionKey };
    const server = await startThreadline(`${name}-${step}`, env, options);
    try {
      return await work(server.origin);
    } finally {
      peakRssMb = Math.max(peakRssMb, server.peakRssMb() ?? 0);
      await server.stop();
    }
  };

  try {
    await migrate(pool);
    const { mirror } = createPersistence(pool, { preparedStatements: true, cacheBytes: 0, log: console }).stores;
    const stage = { fullUrl: full.url, emptyUrl: empty.url, mirror, withServer };
    reportProgress(`Seeding ${formatNumber(options.events * scale)} events for ${name}`);
    const figures = await measure(stage, shapes, options.events * scale);
    return findingsOf(figures, peakRssMb);
  } finally {
    await close();
    await Promise.all([full.drop(), empty.drop()]);
  }
}
