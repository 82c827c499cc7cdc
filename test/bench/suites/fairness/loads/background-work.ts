import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { RESOURCE_TYPE as resourceType } from "../../../workload/comments.ts";
import { type Sign, tenantOf } from "../tenant.ts";
import { repeat } from "./costly-queries.ts";

const POST = { resourceType, resourceId: "1", body: "Hello", mentions: ["ana"] };

export async function startReceiver(listener: RequestListener): Promise<string> {
  const receiver = createServer(listener).on("connection", (socket) => socket.unref());
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
}

/** Returns the load: a post in each of 27 workspaces, whose 20 webhooks never answer. */
export async function hangingWebhooks(url: string, sign: Sign) {
  const webhook = { url: await startReceiver(() => {}), events: ["comment.created"] };
  const tenants = await Promise.all(Array.from({ length: 27 }, (_, n) => tenantOf(url, sign, `hanging-${n}`)));
  for (const { call } of tenants)
    await Promise.all(Array.from({ length: 20 }, () => call("POST", "/webhooks", webhook)));
  return async () => void (await Promise.all(tenants.map(({ call }) => call("POST", "/comments", POST))));
}

/** The first post of one new workspace after another, eight at a time, up to 20,000. */
export async function manyWorkspaces(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  const done = new AbortController();
  let next = 0;
  await repeat(8, AbortSignal.any([signal, done.signal]), async () => {
    if (++next === 20_000) done.abort();
    await (await tenantOf(url, sign, `new-${next}`)).call("POST", "/comments", POST);
  });
}
