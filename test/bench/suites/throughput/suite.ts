import { createDatabase, type Database } from "../../../support/postgres.ts";
import { baseline } from "../../contenders/baseline.ts";
import type { Contender } from "../../contenders/contender.ts";
import { createThreadline } from "../../contenders/threadline.ts";
import { query } from "../../database.ts";
import { assertWrkInstalled, CONNECTIONS } from "../../load/wrk.ts";
import { formatNumber, reportProgress } from "../../report.ts";
import type { Suite } from "../suite.ts";
import { type Measurement, measure, type SeededContender } from "./measure.ts";
import { type Scenario, scenarios } from "./scenarios.ts";
import { type Comparison, comparisonTable } from "./table.ts";

/** Requests a second on 100,000 comments, beside the baseline. */
export const throughput: Suite = {
  name: "throughput",
  scenarioNames: scenarios.map((scenario) => scenario.name),

  async run(postgresUrl, options) {
    assertWrkInstalled();
    const templates: Database[] = [];

    async function seed(contender: Contender): Promise<SeededContender> {
      reportProgress(`Seeding ${contender.name}`);
      const template = await createDatabase(postgresUrl);
      templates.push(template);
      const seeded = await contender.seed(template.url);
      await query(template.url, "VACUUM ANALYZE");
      return { contender, seeded, template };
    }

    async function time(side: SeededContender, scenario: Scenario): Promise<Measurement> {
      const measurement = await measure(postgresUrl, side, scenario, options.seconds);
      reportProgress(`${scenario.title}: ${side.contender.name} ${formatNumber(measurement.perSecond)} req/s`);
      return measurement;
    }

    try {
      const threadlineSide = await seed(await createThreadline(options));
      const baselineSide = options.baseline ? await seed(baseline) : undefined;
      const comparisons: Comparison[] = [];
      for (const scenario of scenarios.filter(({ name }) => options.scenarios.includes(name))) {
        comparisons.push({
          scenario,
          baseline: baselineSide && (await time(baselineSide, scenario)),
          threadline: await time(threadlineSide, scenario),
        });
      }
      const method = `wrk with ${CONNECTIONS} connections, ${options.seconds} s a run after a warm-up.`;
      return `${comparisonTable(comparisons)}\n\n${method}`;
    } finally {
      for (const template of templates) await template.drop();
    }
  },
};
