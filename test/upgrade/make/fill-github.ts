import type { FakeGitHub } from "../../github/fake/fake-github.ts";
import * as github from "../../support/github-payloads.ts";
import { postWebhook, WEBHOOK_SECRET } from "../../support/github-webhook.ts";
import { GITHUB_TOKEN, run } from "../cast.ts";
import type { Json } from "../exchange.ts";
import type { Team } from "./team.ts";
import { until } from "./until.ts";

const pull = (updated: number, fields = {}) => github.issue(updated, { number: 2, title: "修正", ...fields });

const DELIVERIES: github.Event[] = [
  github.issues("opened", github.issue(0, { labels: [{ name: "bug", color: "ff0000" }] })),
  github.issueComment("created", github.comment(1)),
  github.issueComment("edited", github.comment(2, { body: "Комментарий" })),
  github.issueComment("created", github.comment(3, { id: 101 })),
  github.issueComment("created", github.comment(4, { id: 102, body: "Deleted on GitHub" })),
  github.issueComment("deleted", github.comment(5, { id: 102, body: "Deleted on GitHub" })),
  github.pullRequest("opened", pull(5)),
  github.reviewed("submitted", github.review(), pull(6)),
  github.reviewComment("created", github.comment(7, { id: 103, path: "a.ts", line: 3 }), pull(7)),
  github.pullRequest("closed", pull(10, github.MERGED)),
  github.issues("opened", github.issue(11, { number: 3 })),
  github.issues("opened", github.issue(12), { repository: github.repository(2) }),
  github.issues("opened", github.issue(13), { repository: github.repository(3) }),
  github.push(14),
  github.push(15),
  github.event("star", "created", {}),
];

/** A mirror that GitHub's webhooks fill. */
export async function fillByDeliveries({ url, workspace, ana, bo, post }: Team): Promise<void> {
  const deliver = (id: string, event: github.Event) =>
    postWebhook(url, workspace, event, { headers: { "x-github-delivery": id } });
  await ana.setGitHubConnection({ webhookSecret: WEBHOOK_SECRET });
  for (const [index, event] of DELIVERIES.entries()) await deliver(`delivery-${index}`, event);
  await deliver("delivery-0", DELIVERIES[0] as github.Event);
  await deliver("unreadable-1", ["issues", {}]);
  await deliver("unreadable-2", ["push", { ref: 1 }]);

  for (const item of ["issues/1", "pull/2"]) {
    await bo.linkGitHubItem({ ...run("github"), url: `https://github.com/acme/repo1/${item}` });
  }
  await post(bo, run("github"), "Beside the linked items");

  for (const rebuild of [false, true]) {
    const { id } = await ana.reprojectGitHub({ rebuild });
    await until(async () => (await ana.getGitHubReplay({ id })).status === "succeeded");
  }
  await ana.removeGitHubRepository({ repositoryId: 3 });
}

/** A mirror that polling fills. */
export async function fillByPolling({ ana }: Team, { world }: FakeGitHub): Promise<void> {
  const app = world.addRepository("beta/app");
  world.comment(world.open(app, { labels: ["bug"] }));
  world.review(world.open(app, { isPull: true }));
  world.push(app);
  world.open(world.addRepository("beta/docs"));

  await ana.setGitHubConnection({ token: GITHUB_TOKEN });
  for (const { fullName } of world.repositories) await ana.addGitHubRepository({ fullName });
  await until(async () => {
    const { sources, enrichment } = await ana.getGitHubStatus();
    const { runs } = await ana.listGitHubRuns();
    const isBusy =
      sources.some((each: Json) => each.backfilling) || runs.some((each: Json) => each.status === "running");
    return !isBusy && !enrichment.pending;
  });
}
