import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Sign, tenantOf } from "../tenant.ts";

const SECRET = "shared-with-github";

const emptyObjects = (bytes: number) => Buffer.from(`[${"{},".repeat(bytes / 3)}{}]`);

/** One tenant sends a 24 MB delivery and a 30 MB import line of `[{},{},…]`, once a second until the signal. */
export async function denseJson(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  const { headers, call } = await tenantOf(url, sign, "dense");
  await call("PUT", "/github/connection", { webhookSecret: SECRET });
  const [delivery, line] = [emptyObjects(24_000_000), emptyObjects(30_000_000)];
  const signed = {
    "content-type": "application/json",
    "x-github-event": "push",
    "x-github-delivery": "dense",
    "x-hub-signature-256": `sha256=${createHmac("sha256", SECRET).update(delivery).digest("hex")}`,
  };
  while (!signal.aborted) {
    await (await fetch(`${url}/github/webhook/dense`, { method: "POST", headers: signed, body: delivery })).text();
    await (await fetch(`${url}/workspace/import`, { method: "POST", headers, body: line })).text();
    await sleep(1_000);
  }
}
