import { Webhook } from "standardwebhooks";
import { expect, it } from "vitest";
import { issue, issues } from "../support/github-payloads.ts";
import { postWebhook } from "../support/github-webhook.ts";
import { startReceiver } from "../support/receiver.ts";
import { ACME, BETA, GITHUB_TOKEN, HOST, run } from "./cast.ts";
import type { Json } from "./exchange.ts";
import type { Recording, Site } from "./fixture.ts";

/** An export holds no secrets, so these are for databases only. */
export function itOpensSecrets(site: Site, { webhooks }: Recording) {
  async function receive({ id, secret }: { id: string; secret: string }) {
    const receiver = await startReceiver();
    await (await site.as(HOST)).updateWebhook({ id, url: receiver.url, enabled: true });
    return (): Json[] =>
      receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers as Json));
  }

  it("signs with a webhook's old secret, and repeats nothing that it had delivered", async () => {
    const verified = await receive(webhooks.active);
    await (await site.as(HOST)).describeResource({ ...run("upgraded"), title: "New" });
    await expect.poll(verified).toMatchObject([{ type: "resource.described", data: run("upgraded") }]);
  });

  it("carries on from where a paused webhook stopped", async () => {
    await expect.poll(await receive(webhooks.paused)).toMatchObject([
      { type: "resource.purged", data: run("purged") },
      { type: "member.reactivated", data: { member: "cy" } },
    ]);
  });

  it("checks GitHub's deliveries by the old secret, and knows those that it has had", async () => {
    const event = issues("edited", issue(100, { title: "Upgraded" }));
    const repeat = { headers: { "x-github-delivery": "delivery-1" } };
    expect(await postWebhook(site.url, ACME, event, repeat)).toMatchObject({ outcome: "duplicate" });
    expect(await postWebhook(site.url, ACME, event)).toMatchObject({ outcome: "applied" });
    const { items } = await (await site.as(HOST)).listGitHubItems({ repositoryId: 1, number: 1 });
    expect(items).toMatchObject([{ title: "Upgraded" }]);
  });

  it("calls GitHub with the old token", async () => {
    const { fullName } = site.github.world.addRepository("beta/app");
    await (await site.as({ ...HOST, workspace: BETA })).addGitHubRepository({ fullName });
    expect(site.github.asked[0]).toMatchObject({ target: "/repos/beta/app", token: GITHUB_TOKEN });
  });
}
