import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { run } from "../cast.ts";
import type { Team } from "./team.ts";
import { until } from "./until.ts";

/** The test's server may call only 127.0.0.1, so it can never post to whatever has this receiver's port by then. */
export const RECEIVER_HOST = "127.0.0.2";

/** Fails its first request, so that the attempts hold a failure too. */
export async function startReceiver(): Promise<string> {
  let requests = 0;
  const server = createServer((_request, response) => response.writeHead(++requests === 1 ? 500 : 200).end());
  await once(server.listen(0, RECEIVER_HOST).unref(), "listening");
  return `http://${RECEIVER_HOST}:${(server.address() as AddressInfo).port}/hook`;
}

/** As a workspace's first write, it keeps the whole change log from being pruned. */
export async function addPausedWebhook({ host }: Team, url: string) {
  const { id, secret } = await host.createWebhook({ url, events: ["resource.purged", "member.reactivated"] });
  await host.updateWebhook({ id, enabled: false });
  return { id, secret };
}

export async function addActiveWebhook({ host }: Team, url: string) {
  const { id } = await host.createWebhook({ url, events: ["resource.described"] });
  for (const title of ["One", "Two"]) await host.describeResource({ ...run("webhooks"), title });
  await until(async () => (await host.listWebhookAttempts({ id })).attempts.length === 3);
  const { secret } = await host.rotateWebhookSecret({ id });
  return { id, secret };
}
