import assert from "node:assert/strict";
import { sendForText } from "../../load/http.ts";
import { percentile } from "../../percentile.ts";
import { deliveryOf, WEBHOOK_SECRET } from "../../workload/github/delivery.ts";
import type { History } from "../../workload/github/events.ts";
import { createClient } from "../operations/client.ts";

export const WARM_UP_DELIVERIES = 500;
export const TIMED_DELIVERIES = 500;

/** Gives each server's median. They take each delivery by turns, so that a noisy moment falls on all. */
export async function timeIngest(origins: string[], history: History): Promise<number[]> {
  const servers = origins.map((origin) => ({ origin, times: [] as number[] }));
  for (const origin of origins) {
    await createClient(origin).call("setGitHubConnection", { webhookSecret: WEBHOOK_SECRET });
  }
  for (let sent = 0; sent < WARM_UP_DELIVERIES + TIMED_DELIVERIES; sent++) {
    const request = deliveryOf(history.next());
    for (const { origin, times } of sent % 2 ? servers : servers.toReversed()) {
      const start = performance.now();
      const answer = await sendForText(origin, request);
      times.push(performance.now() - start);
      assert.deepEqual(JSON.parse(answer), { outcome: "applied" });
    }
  }
  return servers.map(({ times }) => percentile(times.slice(WARM_UP_DELIVERIES), 0.5));
}
