import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";

export interface Options {
  scenarios: string[];
  seconds: number;
  baseline: boolean;
  profileFolder: string | undefined;
}

export function parseOptions(scenarioNames: string[]): Options {
  const { only, seconds, baseline, profile } = new Command("npm run bench --")
    .addOption(new Option("--only <scenarios...>", "run only these").choices(scenarioNames))
    .option("--seconds <n>", "length of each timed run", parseSeconds, 12)
    .option("--no-baseline", "measure Threadline alone")
    .option("--profile <folder>", "write a CPU profile of Threadline for each scenario")
    .parse()
    .opts<{ only?: string[]; seconds: number; baseline: boolean; profile?: string }>();
  return { scenarios: only ?? scenarioNames, seconds, baseline, profileFolder: profile && resolve(profile) };
}

function parseSeconds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number of seconds, at least 1.");
  return Number(text);
}
