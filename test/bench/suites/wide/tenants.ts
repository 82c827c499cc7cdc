import { tokenFor } from "../../contenders/threadline-server.ts";
import { send } from "../../load/http.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { chineseBody, commentBody } from "../../workload/text.ts";
import { post } from "./calls.ts";

const WORKSPACES = 1_000;
const USERS = ["ana", "bo", "cy"];
export const RESOURCE_IDS = ["run-0", "run-1", "run-2", "run-3"];
const COMMENTS_PER_RESOURCE = 25;
const LONGEST_BODY = 10_000;

/** A workspace, with the bodies that its resources start with. */
export interface Tenant {
  workspace: string;
  tokens: string[];
  nextBody(random: Random): string;
  bodies: Map<string, string[]>;
}

export interface Tenants {
  small: Tenant[];
  long: Tenant;
  chinese: Tenant;
  longChinese: Tenant;
}

export async function seedTenants(origin: string): Promise<Tenants> {
  const small: Tenant[] = [];
  for (let index = 0; index < WORKSPACES; index++) small.push(await tenant(`small-${index}`, commentBody));
  const unusual = {
    long: await tenant("long", atTheLimit(commentBody)),
    chinese: await tenant("chinese", chineseBody),
    longChinese: await tenant("long-chinese", atTheLimit(chineseBody)),
  };

  const random = seededRandom(20_240_103);
  for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
    const posts = [...small, ...Object.values(unusual)].flatMap((each) =>
      RESOURCE_IDS.map((resourceId) => {
        const body = each.nextBody(random);
        each.bodies.get(resourceId)?.push(body);
        return post(random.pick(each.tokens), { resourceType: RESOURCE_TYPE, resourceId, body });
      }),
    );
    await Promise.all(posts.map((call) => send(origin, call)));
  }
  return { small, ...unusual };
}

async function tenant(workspace: string, nextBody: Tenant["nextBody"]): Promise<Tenant> {
  const tokens = await Promise.all(USERS.map((subject) => tokenFor(subject, "member", undefined, workspace)));
  return { workspace, tokens, nextBody, bodies: new Map(RESOURCE_IDS.map((resourceId) => [resourceId, []])) };
}

function atTheLimit(short: Tenant["nextBody"]): Tenant["nextBody"] {
  return (random) => {
    let text = "";
    while (text.length < LONGEST_BODY) text += short(random);
    return `${text.slice(0, LONGEST_BODY - 1)}.`;
  };
}
