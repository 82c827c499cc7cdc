import { setTimeout as sleep } from "node:timers/promises";
import { RESOURCE_TYPE as resourceType } from "../../workload/comments.ts";
import { startReceiver } from "./loads/background-work.ts";
import { type Sign, tenantOf } from "./tenant.ts";

const PAUSE_MS = 20;

export interface Experience {
  requestMs: number[];
  /** From a post to the webhook that tells of its mention's notification. */
  webhookMs: number[];
  errors: string[];
}

/** Returns the function that uses the pages' requests in turn until the signal, as one person would. */
export async function quietTenant(url: string, sign: Sign) {
  const { call } = await tenantOf(url, sign, "quiet");
  const postedAt: number[] = [];
  let webhookMs: number[] = [];
  const receiver = await startReceiver((_request, response) => {
    webhookMs.push(performance.now() - (postedAt.shift() as number));
    response.end();
  });
  await call("POST", "/webhooks", { url: receiver, events: ["notification.created"] });

  const requests = [
    () =>
      postedAt.push(performance.now()) &&
      call("POST", "/comments", { resourceType, resourceId: "1", body: "Hello", mentions: ["ana"] }),
    () => call("GET", `/timeline?resourceType=${resourceType}&resourceId=1&from=end`),
    () => call("GET", "/notifications"),
    () => call("POST", "/comments/counts", { resourceType, resourceIds: ["1", "2"], unread: true }),
  ];
  return async (signal: AbortSignal): Promise<Experience> => {
    webhookMs = [];
    const seen = { requestMs: [] as number[], webhookMs, errors: [] as string[] };
    while (!signal.aborted) {
      const began = performance.now();
      await Promise.resolve(requests[seen.requestMs.length % requests.length]?.()).catch((error) =>
        seen.errors.push(error.message),
      );
      seen.requestMs.push(performance.now() - began);
      await sleep(PAUSE_MS);
    }
    // A webhook that has not come yet counts with the time that it has taken so far.
    return { ...seen, webhookMs: [...webhookMs, ...postedAt.map((at) => performance.now() - at)] };
  };
}
