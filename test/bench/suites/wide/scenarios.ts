import { tokenFor } from "../../contenders/threadline-server.ts";
import type { Call } from "../../load/apply-load.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Random } from "../../workload/random.ts";
import { counts, list, page, post } from "./calls.ts";
import { RESOURCE_IDS, type Tenant, type Tenants } from "./tenants.ts";

const PATTERNS = 200;
const GUESTS = 100;

export interface Scenario {
  title: string;
  /** How many calls go round in a loop. */
  distinct: number;
  nextCall(tenants: Tenants, random: Random): Call | Promise<Call>;
}

const listIn = (tenant: Tenant, random: Random): Call =>
  list(random.pick(tenant.tokens), tenant, random.pick(RESOURCE_IDS));

const postIn = (tenant: Tenant, random: Random): Call =>
  post(random.pick(tenant.tokens), {
    resourceType: RESOURCE_TYPE,
    resourceId: random.pick(RESOURCE_IDS),
    body: tenant.nextBody(random),
  });

/** By Zipf's law: the first workspace has a tenth of the calls, and the first 30 have half. */
const popular = ({ small }: Tenants, random: Random): Tenant =>
  small[Math.floor((small.length + 1) ** random.fraction()) - 1] as Tenant;

export const skewedMix: Scenario = {
  title: "90% list, 10% create, skewed over 1,000 workspaces",
  distinct: 20_000,
  nextCall: (tenants, random) => (random.fraction() < 0.1 ? postIn : listIn)(popular(tenants, random), random),
};

/** Half name a resource and half are prefixes. Only the last one lets the seeded resources through. */
const guestPatterns = Array.from({ length: PATTERNS }, (_, index) =>
  index === PATTERNS - 1 ? `${RESOURCE_TYPE}:run-*` : `${RESOURCE_TYPE}:project-${index}${index % 2 ? "/*" : ""}`,
);

function asGuest(title: string, call: (token: string, tenant: Tenant, random: Random) => Call): Scenario {
  const tokens = new Map<Tenant, Promise<string>>();
  return {
    title: `${title}, with ${PATTERNS} patterns`,
    distinct: 2_000,
    async nextCall({ small }, random) {
      const tenant = small[Math.floor(random.fraction() * GUESTS)] as Tenant;
      const token = tokens.get(tenant) ?? tokenFor("ana", "member", guestPatterns, tenant.workspace);
      tokens.set(tenant, token);
      return call(await token, tenant, random);
    },
  };
}

const fiftyIds = Array.from({ length: 50 }, (_, index) => `run-${index}`);

let secondsAgo = 80_000;

/** Reads come first, to meet the data as it was seeded. */
export const scenarios: Scenario[] = [
  {
    title: "List, over 1,000 workspaces",
    distinct: 20_000,
    nextCall: ({ small }, random) => listIn(random.pick(small), random),
  },
  {
    title: "List, with a new token each time",
    // More than the server remembers. Each is issued later than the one before, as a host's would be.
    distinct: 40_000,
    async nextCall({ small }, random) {
      const tenant = random.pick(small);
      const token = await tokenFor("dee", "member", undefined, tenant.workspace, secondsAgo--);
      return list(token, tenant, random.pick(RESOURCE_IDS));
    },
  },
  asGuest("List", (token, tenant, random) => list(token, tenant, random.pick(RESOURCE_IDS))),
  asGuest("Counts of 50", (token, tenant) => counts(token, tenant, fiftyIds)),
  asGuest("Search", (token, tenant) => page(token, tenant, "/comments/search?q=the&limit=20", "comments", 20)),
  asGuest("Recent resources", (token, tenant) => page(token, tenant, "/resources", "resources", RESOURCE_IDS.length)),
  { title: "List, 10,000 characters each", distinct: 100, nextCall: ({ long }, random) => listIn(long, random) },
  { title: "List, Chinese", distinct: 100, nextCall: ({ chinese }, random) => listIn(chinese, random) },
  skewedMix,
  {
    title: "Create, over 1,000 workspaces",
    distinct: 20_000,
    nextCall: ({ small }, random) => postIn(random.pick(small), random),
  },
  { title: "Create, Chinese", distinct: 20_000, nextCall: ({ chinese }, random) => postIn(chinese, random) },
  { title: "Create, 10,000 characters", distinct: 1_000, nextCall: ({ long }, random) => postIn(long, random) },
  {
    title: "Create, 10,000 Chinese characters",
    distinct: 1_000,
    nextCall: ({ longChinese }, random) => postIn(longChinese, random),
  },
];
