import assert from "node:assert/strict";
import { type Call, checked } from "../../load/apply-load.ts";
import { exchangeOf } from "../../load/operation.ts";
import { RESOURCE_TYPE as resourceType } from "../../workload/comments.ts";
import type { Random } from "../../workload/random.ts";
import { RESOURCE_IDS, type Tenant } from "./tenants.ts";

const FIFTY_IDS = Array.from({ length: 50 }, (_, index) => `run-${index}`);

export function post(token: string, tenant: Tenant, random: Random): Call {
  const input = { resourceType, resourceId: random.pick(RESOURCE_IDS), body: tenant.nextBody(random) };
  const call = checked(exchangeOf(token, "createComment", input), ({ body }) => assert.equal(body, input.body));
  return { ...call, commentsAdded: 1 };
}

export function list(token: string, { bodies }: Tenant, random: Random): Call {
  const resourceId = random.pick(RESOURCE_IDS);
  return checked(exchangeOf(token, "listComments", { resourceType, resourceId, limit: 50 }), ({ comments }) =>
    assert.deepEqual(
      comments.map(({ body }) => body),
      bodies.get(resourceId),
    ),
  );
}

export function counts(token: string, { bodies }: Tenant): Call {
  return checked(exchangeOf(token, "countComments", { resourceType, resourceIds: FIFTY_IDS }), (answer) =>
    assert.deepEqual(
      answer.counts.map(({ comments }) => comments),
      FIFTY_IDS.map((resourceId) => bodies.get(resourceId)?.length ?? 0),
    ),
  );
}

export function search(token: string, { workspace }: Tenant): Call {
  return checked(exchangeOf(token, "searchComments", { q: "the", limit: 20 }), ({ comments }) =>
    assert.deepEqual(
      comments.map(({ tenant }) => tenant),
      Array(20).fill(workspace),
    ),
  );
}

export function recentResources(token: string): Call {
  return checked(exchangeOf(token, "listResources", {}), ({ resources }) =>
    assert.deepEqual(resources.map(({ resourceId }) => resourceId).sort(), RESOURCE_IDS),
  );
}
