import type { Scenario } from "../../compare/comparison.ts";
import { runComparisons } from "../../compare/run-comparisons.ts";
import { threadlineSide } from "../../compare/sides.ts";
import type { Call } from "../../load/apply-load.ts";
import type { Random } from "../../workload/random.ts";
import type { Suite } from "../suite.ts";
import { counts, list, post, recentResources, search } from "./calls.ts";
import { PATTERNS, seedTenants, type Tenant, type Tenants } from "./tenants.ts";

const asGuest =
  (call: (token: string, tenant: Tenant, random: Random) => Call) =>
  ({ ordinary }: Tenants, random: Random) => {
    const tenant = random.pick(ordinary);
    return call(tenant.guestToken, tenant, random);
  };

const inWorkspace =
  (name: "long" | "chinese" | "longChinese", call: typeof list) => (tenants: Tenants, random: Random) =>
    call(tenants[name].token, tenants[name], random);

const scenarios: Scenario<Tenants>[] = [
  {
    name: "new-tokens",
    title: "List, with a new token each time",
    nextCall: ({ nextNewToken }, random) => list(...nextNewToken(), random),
  },
  { name: "patterns-list", title: `List, with ${PATTERNS} patterns`, distinct: 2_000, nextCall: asGuest(list) },
  { name: "patterns-counts", title: "Counts of 50, with them", distinct: 2_000, nextCall: asGuest(counts) },
  { name: "patterns-search", title: "Search, with them", distinct: 2_000, nextCall: asGuest(search) },
  {
    name: "patterns-recent",
    title: "Recent resources, with them",
    distinct: 2_000,
    nextCall: asGuest(recentResources),
  },
  { name: "long-list", title: "List, 10,000 characters each", distinct: 100, nextCall: inWorkspace("long", list) },
  { name: "chinese-create", title: "Create, Chinese", nextCall: inWorkspace("chinese", post) },
  { name: "long-create", title: "Create, 10,000 characters", distinct: 1_000, nextCall: inWorkspace("long", post) },
  {
    name: "long-chinese-create",
    title: "Create, 10,000 Chinese characters",
    distinct: 1_000,
    nextCall: inWorkspace("longChinese", post),
  },
];

/** Tokens and text that cost more than ordinary ones. It has no baseline. */
export const unusual: Suite = {
  name: "unusual",
  scenarioNames: scenarios.map(({ name }) => name),
  run: (postgresUrl, options) =>
    runComparisons(postgresUrl, { threadline: threadlineSide(options, seedTenants) }, scenarios, options),
};
