import { markdownTable, reportProgress } from "../../report.ts";
import { onStage } from "../../stage.ts";
import type { Suite } from "../suite.ts";
import { feedLag } from "./feed-lag.ts";
import type { Scenario } from "./scenario.ts";
import { STREAMS_PER_RESOURCE, streamScenarios } from "./streams.ts";
import { viewers } from "./viewers.ts";
import { TIMED_SECONDS } from "./writer.ts";

const scenarios: Scenario[] = [...streamScenarios, viewers, feedLag];

/** How soon a write reaches streams and the feed. */
export const live: Suite = {
  name: "live",
  scenarioNames: scenarios.map(({ name }) => name),

  async run(postgresUrl, options) {
    const rows: string[][] = [];
    for (const scenario of scenarios) {
      if (!options.scenarios.includes(scenario.name)) continue;
      const findings = await onStage(scenario.name, postgresUrl, options, scenario.run);
      for (const { title, measured, target, isMet } of findings) {
        reportProgress(`${title}: ${measured}`);
        rows.push([title, measured, `${target}, ${isMet ? "met" : "missed"}`]);
      }
    }
    return [
      markdownTable(["Scenario", "Measured", "Target"], rows),
      "",
      "A delay runs from sending the write's request to the event's arrival, so it includes the write itself.",
      `Writes are paced for ${TIMED_SECONDS} s after a warm-up, and each rate is the one reached.`,
      `Each resource has ${STREAMS_PER_RESOURCE} streams.`,
    ].join("\n");
  },
};
