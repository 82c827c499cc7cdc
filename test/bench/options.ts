import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { LATENCIES, type Latency } from "./latency.ts";
import type { Suite } from "./suites/suite.ts";

// Room for the resource of 50,000 and some neighbours.
const FEWEST_COMMENTS = 60_000;

export interface Options {
  scenarios: string[];
  checkout: string;
  released?: string;
  turns: number;
  seconds: number;
  warmUp: number;
  baseline: boolean;
  comments: number;
  events: number;
  notifications: number;
  embedded: boolean;
  keep: boolean;
  latency?: Latency;
  profileFolder: string | undefined;
  /** What every measured server is started with. */
  settings: Record<string, string>;
}

type Flags = Omit<Options, "scenarios" | "profileFolder" | "settings"> & { only?: string[]; profile?: string };

export function parseOptions(suites: Suite[]): Options {
  const names = new Set(suites.flatMap((suite) => [suite.name, ...suite.scenarioNames]));
  const { only, profile, checkout, ...flags } = new Command("npm run bench --")
    .addOption(new Option("--only <names...>", "run only these suites or scenarios").choices([...names]))
    .option("--checkout <folder>", "another built checkout to measure", resolve(import.meta.dirname, "../.."))
    .option("--released <folder>", "upgrade: a built earlier release", (folder) => resolve(folder))
    .option("--turns <n>", "pages, throughput, private: timed turns for each side", atLeast(1), 5)
    .option("--seconds <n>", "length of each turn, neighbour run and script of operations", atLeast(1), 4)
    .option("--warm-up <n>", "seconds of load before the timing", atLeast(1), 25)
    .option("--no-baseline", "pages, throughput: measure Threadline alone")
    .option("--comments <n>", "operations, upgrade: size of the workspace", atLeast(FEWEST_COMMENTS), 1_000_000)
    .addOption(new Option("--latency <where>", "add 2 ms there, as on a managed database").choices(LATENCIES))
    .option("--embedded", "use the embedded database, where a suite can", false)
    .option("--keep", "private, search, mail, upgrade: keep the seeded databases, and use those that were kept", false)
    .option("--events <n>", "mirror: events of real size, and a tenth of the small ones", atLeast(100), 200_000)
    .option("--notifications <n>", "mail: size of the backlog", atLeast(1_000), 100_000)
    .option("--profile <folder>", "write a CPU profile of Threadline for each scenario")
    .parse()
    .opts<Flags>();
  const scenarios = suites.flatMap((suite) =>
    suite.scenarioNames.filter((name) => (only ? only.includes(name) || only.includes(suite.name) : !suite.isOptional)),
  );
  return { ...flags, scenarios, checkout: resolve(checkout), profileFolder: profile && resolve(profile), settings: {} };
}

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, at least ${least}.`);
  };
}
