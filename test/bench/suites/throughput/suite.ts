import type { Scenario } from "../../compare/comparison.ts";
import { runComparisons } from "../../compare/run-comparisons.ts";
import { baselineSide, threadlineSide } from "../../compare/sides.ts";
import type { Suite } from "../suite.ts";
import type { Api } from "./api.ts";
import { seedBaseline } from "./baseline.ts";
import { countsCall, createCall, listCall } from "./calls.ts";
import { seedThreadline } from "./threadline.ts";

const scenarios: Scenario<Api>[] = [
  { name: "list", title: "List 50, cached", target: 15, nextCall: listCall },
  {
    name: "list-uncached",
    title: "List 50, caching off",
    target: 2,
    threadlineEnv: { THREADLINE_CACHE_MB: "0" },
    nextCall: listCall,
  },
  { name: "create", title: "Create", target: 6, nextCall: createCall },
  { name: "counts", title: "Counts of 50 resources", target: 8, nextCall: countsCall },
  {
    name: "mixed",
    title: "90% list, 10% create",
    target: 6,
    nextCall: (api, random) => (random.fraction() < 0.1 ? createCall : listCall)(api, random),
  },
];

/** One workspace of 100,000 comments, beside the baseline. */
export const throughput: Suite = {
  name: "throughput",
  scenarioNames: scenarios.map(({ name }) => name),

  run(postgresUrl, options) {
    const threadline = threadlineSide(options, seedThreadline);
    const baseline = baselineSide(new URL("baseline.sql", import.meta.url), seedBaseline);
    return runComparisons(postgresUrl, { threadline, baseline }, scenarios, options);
  },
};
