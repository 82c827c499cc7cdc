import pg from "pg";
import { expect, it, onTestFinished, vi } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { issue, issues } from "../support/github-payloads.ts";
import { postWebhook, WEBHOOK_SECRET } from "../support/github-webhook.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_ENCRYPTION_KEY: "k".repeat(32) });
const t = useWorkspace(server);

it("reads a timeline's 20 linked items together", async () => {
  await t.host.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  for (let number = 1; number <= 20; number++) {
    await postWebhook(server.url, t.workspace, issues("opened", issue(0, { number })));
    await t.host.linkGitHubItem({ ...RUN_1, url: `https://github.com/acme/repo1/issues/${number}` });
  }
  const query = vi.spyOn(pg.Client.prototype, "query");
  onTestFinished(() => query.mockRestore());

  expect((await t.ana.getTimeline(RUN_1)).githubItems).toHaveLength(20);
  const reads = query.mock.calls.filter(([{ text }]) => /github_(?!replays|sources|events)/.test(text ?? "")).length;
  expect(reads).toBeGreaterThan(0);
  expect(reads).toBeLessThan(20);
});

it("shows a new name on a cached timeline to the very request that brings it", async () => {
  const now = Math.floor(Date.now() / 1000);
  const before = await t.as({ sub: "cy", name: "Cy", iat: now - 60 });
  await before.createComment({ ...RUN_1, body: "Hello" });
  expect((await before.getTimeline(RUN_1)).members).toMatchObject([{ name: "Cy" }]);

  const after = await t.as({ sub: "cy", name: "Cyrus", iat: now });
  expect((await after.getTimeline(RUN_1)).members).toMatchObject([{ name: "Cyrus" }]);
});
