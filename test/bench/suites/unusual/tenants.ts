import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { chineseBody, commentBody } from "../../workload/text.ts";

export const PATTERNS = 200;
export const RESOURCE_IDS = ["run-0", "run-1", "run-2", "run-3"];
const WORKSPACES = 100;
const COMMENTS_PER_RESOURCE = 25;
const LONGEST_BODY = 10_000;
// More than the server remembers.
const NEW_TOKENS = 40_000;

/** Half name a resource and half are prefixes. Only the last one lets the seeded resources through. */
const GUEST_PATTERNS = Array.from({ length: PATTERNS }, (_, index) =>
  index === PATTERNS - 1 ? `${RESOURCE_TYPE}:run-*` : `${RESOURCE_TYPE}:project-${index}${index % 2 ? "/*" : ""}`,
);

/** A workspace, with the bodies that its resources start with. */
export interface Tenant {
  workspace: string;
  token: string;
  guestToken: string;
  nextBody(random: Random): string;
  bodies: Map<string, string[]>;
}

export interface Tenants {
  ordinary: Tenant[];
  long: Tenant;
  chinese: Tenant;
  longChinese: Tenant;
  nextNewToken(): [string, Tenant];
}

export async function seedTenants(origin: string): Promise<Tenants> {
  const ordinary: Tenant[] = [];
  for (let index = 0; index < WORKSPACES; index++) ordinary.push(await tenant(`team-${index}`, commentBody));
  const unusual = {
    long: await tenant("long", atTheLimit(commentBody)),
    chinese: await tenant("chinese", chineseBody),
    longChinese: await tenant("long-chinese", atTheLimit(chineseBody)),
  };

  const random = seededRandom(20_240_103);
  for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
    const posts = [...ordinary, ...Object.values(unusual)].flatMap(({ token, nextBody, bodies }) =>
      RESOURCE_IDS.map((resourceId) => {
        const body = nextBody(random);
        bodies.get(resourceId)?.push(body);
        return send(origin, exchangeOf(token, "createComment", { resourceType: RESOURCE_TYPE, resourceId, body }));
      }),
    );
    await Promise.all(posts);
  }
  return { ordinary, ...unusual, nextNewToken: await signNewTokens(ordinary, random) };
}

async function tenant(workspace: string, nextBody: Tenant["nextBody"]): Promise<Tenant> {
  return {
    workspace,
    token: await tokenFor("ana", "member", undefined, workspace),
    guestToken: await tokenFor("bo", "member", GUEST_PATTERNS, workspace),
    nextBody,
    bodies: new Map(RESOURCE_IDS.map((resourceId) => [resourceId, []])),
  };
}

/** Each is issued later than the one before, as a host's would be. */
async function signNewTokens(tenants: Tenant[], random: Random): Promise<Tenants["nextNewToken"]> {
  const tokens: [string, Tenant][] = [];
  for (let secondsAgo = NEW_TOKENS; secondsAgo > 0; secondsAgo--) {
    const tenant = random.pick(tenants);
    tokens.push([await tokenFor("cy", "member", undefined, tenant.workspace, secondsAgo), tenant]);
  }
  let used = 0;
  return () => tokens[used++ % tokens.length] as [string, Tenant];
}

function atTheLimit(short: Tenant["nextBody"]): Tenant["nextBody"] {
  return (random) => {
    let text = "";
    while (text.length < LONGEST_BODY) text += short(random);
    return `${text.slice(0, LONGEST_BODY - 1)}.`;
  };
}
