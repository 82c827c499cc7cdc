import { beforeAll, describe, expect, it } from "vitest";
import { hasPostgres } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { issue, issues } from "../support/github-payloads.ts";
import { postWebhook, WEBHOOK_SECRET } from "../support/github-webhook.ts";
import { startReceiver } from "../support/receiver.ts";
import { serverWith } from "../support/server.ts";
import { type Api, overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({
  THREADLINE_ENCRYPTION_KEY: "k".repeat(32),
  THREADLINE_WEBHOOK_ALLOWED_NETWORKS: "127.0.0.1/32",
});
const t = useWorkspace(server);

describe.each(hasPostgres ? [1, 2] : [1])("requests that come at once to %i server(s)", (servers) => {
  const urls: string[] = [];
  beforeAll(async () => {
    urls.push(server.url);
    if (servers > 1) urls.push((await serverWith(server.env)).url);
  });

  /** Gives the error codes of the requests that were refused. */
  async function refusalsOf(count: number, request: (host: Api, n: number) => Promise<unknown>) {
    const claims = { workspace: t.workspace, sub: "host", roles: ["service"] };
    const hosts = await Promise.all(urls.map((url) => overHttp(url, claims)));
    const outcomes = await Promise.allSettled(Array.from({ length: count }, (_, n) => request(hosts[n % servers], n)));
    return outcomes.filter((outcome) => outcome.status === "rejected").map(({ reason }) => reason.code);
  }

  it("link no more than 20 items to a resource", async () => {
    await t.host.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
    for (let number = 1; number <= 25; number++) {
      await postWebhook(server.url, t.workspace, issues("opened", issue(0, { number })));
    }
    const link = (host: Api, n: number) =>
      host.linkGitHubItem({ ...RUN_1, url: `https://github.com/acme/repo1/issues/${n + 1}` });
    expect(await refusalsOf(25, link)).toEqual(Array(5).fill("CONFLICT"));
    const { changes } = await t.host.listChanges({ limit: 500 });
    expect(changes.filter(({ kind }) => kind === "github.linked")).toHaveLength(20);
  });

  it("make no more than 20 webhooks", async () => {
    const { url } = await startReceiver();
    const create = (host: Api) => host.createWebhook({ url, events: ["member.erased"] });
    expect(await refusalsOf(25, create)).toEqual(Array(5).fill("CONFLICT"));
    expect((await t.host.listWebhooks()).webhooks).toHaveLength(20);
  });

  it("put no more than 50 emoji on a comment", async () => {
    const { id } = await t.post();
    const react = (host: Api, n: number) => host.addReaction({ id, emoji: String.fromCodePoint(0x1f600 + n) });
    expect(await refusalsOf(55, react)).toEqual(Array(5).fill("BAD_REQUEST"));
    expect((await t.bo.getComment({ id })).reactions).toHaveLength(50);
  });
});
