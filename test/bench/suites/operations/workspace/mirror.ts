import assert from "node:assert/strict";
import { sendForText } from "../../../load/http.ts";
import { deliveryOf, WEBHOOK_SECRET } from "../../../workload/github/delivery.ts";
import type { Client } from "../client.ts";
import { runReplay } from "../run-replay.ts";

export const MIRROR_EVENTS = 20_000;
export const QUARANTINED = 50;

/** Connects the mirror, builds it from the seeded log and fills its quarantine. */
export async function openMirror({ call, origin }: Client): Promise<void> {
  await call("setGitHubConnection", { webhookSecret: WEBHOOK_SECRET });
  await runReplay(call, "rebuild");
  for (let index = 0; index < QUARANTINED; index++) await deliverMalformed(origin, `malformed-${index}`);
}

export function deliverMalformed(origin: string, deliveryId: string): Promise<void> {
  const request = deliveryOf({ deliveryId, name: "issues", payload: { deliveryId } });
  return assert.rejects(sendForText(origin, request), /quarantined/);
}
