import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";

// Room for the resource of 50,000 and some neighbours.
const FEWEST_COMMENTS = 60_000;

export interface Options {
  scenarios: string[];
  seconds: number;
  minutes: number;
  baseline: boolean;
  comments: number;
  events: number;
  embedded: boolean;
  profileFolder: string | undefined;
}

type Flags = Omit<Options, "scenarios" | "profileFolder"> & { only?: string[]; profile?: string };

export function parseOptions(scenarioNames: string[]): Options {
  const { only, profile, ...flags } = new Command("npm run bench --")
    .addOption(new Option("--only <scenarios...>", "run only these").choices(scenarioNames))
    .option("--seconds <n>", "throughput, wide, neighbour: length of each timed run", atLeast(1), 12)
    .option("--minutes <n>", "memory: length of the run", atLeast(1), 10)
    .option("--no-baseline", "throughput: measure Threadline alone")
    .option("--comments <n>", "operations: size of the workspace", atLeast(FEWEST_COMMENTS), 1_000_000)
    .option("--embedded", "use the embedded database, where a suite can", false)
    .option("--events <n>", "mirror: events of real size, and a tenth of the small ones", atLeast(100), 200_000)
    .option("--profile <folder>", "write a CPU profile of Threadline for each scenario")
    .parse()
    .opts<Flags>();
  return { ...flags, scenarios: only ?? scenarioNames, profileFolder: profile && resolve(profile) };
}

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, at least ${least}.`);
  };
}
