import type { Options } from "../options.ts";

/** Scenarios that share their data and one table of results. */
export interface Suite {
  scenarioNames: string[];
  /** Runs those of its scenarios that the options select, and gives a Markdown table. */
  run(postgresUrl: string, options: Options): Promise<string>;
}
