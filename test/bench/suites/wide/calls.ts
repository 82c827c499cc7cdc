import assert from "node:assert/strict";
import type { Comment, Count } from "../../contenders/contender.ts";
import type { Call } from "../../load/apply-load.ts";
import type { Request } from "../../load/http.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Tenant } from "./tenants.ts";

export function post(token: string, draft: { resourceType: string; resourceId: string; body: string }): Call {
  return {
    request: requestOf(token, "/comments", draft),
    commentsAdded: 1,
    read: (answer) => assert.equal((answer as Comment).body, draft.body),
  };
}

/** Asks for the oldest 50. Those that were seeded must lead them. */
export function list(token: string, { workspace, bodies }: Tenant, resourceId: string): Call {
  const seeded = bodies.get(resourceId) ?? [];
  return {
    request: requestOf(token, `/comments?resourceType=${RESOURCE_TYPE}&resourceId=${resourceId}&limit=50`),
    commentsAdded: 0,
    read(answer) {
      const { comments } = answer as { comments: Comment[] };
      assert.deepEqual(
        comments.slice(0, seeded.length).map(({ tenant, body }) => [tenant, body]),
        seeded.map((body) => [workspace, body]),
      );
    },
  };
}

export function counts(token: string, { bodies }: Tenant, resourceIds: string[]): Call {
  return {
    request: requestOf(token, "/comments/counts", { resourceType: RESOURCE_TYPE, resourceIds }),
    commentsAdded: 0,
    read: (answer) =>
      assert.deepEqual(
        (answer as { counts: Count[] }).counts.map(({ comments }) => comments),
        resourceIds.map((resourceId) => bodies.get(resourceId)?.length ?? 0),
      ),
  };
}

/** A list whose every item is of the tenant's resources, and which has at least `fewest` of them. */
export function page(token: string, { bodies }: Tenant, path: string, plural: string, fewest: number): Call {
  return {
    request: requestOf(token, path),
    commentsAdded: 0,
    read(answer) {
      const items = (answer as Record<string, { resourceId: string }[]>)[plural] ?? [];
      assert.ok(items.length >= fewest, `${path} gave ${items.length} ${plural}.`);
      for (const { resourceId } of items) assert.ok(bodies.has(resourceId));
    },
  };
}

function requestOf(token: string, path: string, body?: object): Request {
  const authorization = `Bearer ${token}`;
  if (!body) return { method: "GET", path, headers: { authorization } };
  const headers = { authorization, "content-type": "application/json" };
  return { method: "POST", path, headers, body: JSON.stringify(body) };
}
