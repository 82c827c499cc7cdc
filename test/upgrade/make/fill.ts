import { startFakeGitHub } from "../../github/fake/fake-github.ts";
import { ACME, BETA, DELETED, LAGGING, type Landmarks, run } from "../cast.ts";
import { fillDiscussions } from "./fill-discussions.ts";
import { fillByDeliveries, fillByPolling } from "./fill-github.ts";
import { fillKeys } from "./fill-keys.ts";
import { addActiveWebhook, addPausedWebhook, RECEIVER_HOST, startReceiver } from "./fill-webhooks.ts";
import { POSTPONE_EXPIRY } from "./postpone-expiry.ts";
import type { Release } from "./release.ts";
import { type Team, teamIn } from "./team.ts";

/** Fills an empty database through the release's API, and leaves it closed. */
export async function fill(release: Release, database: Record<string, string>): Promise<Landmarks> {
  const github = await startFakeGitHub();
  const receiver = await startReceiver();
  const env = {
    ...database,
    THREADLINE_GITHUB_API_URL: github.url,
    THREADLINE_WEBHOOK_ALLOWED_NETWORKS: `${RECEIVER_HOST}/32`,
  };

  const server = await release.start(env);
  const acme = teamIn(server, ACME);
  const paused = await addPausedWebhook(acme, receiver);
  const comments = await fillDiscussions(acme);
  await fillKeys(acme);
  await fillByDeliveries(acme);
  const active = await addActiveWebhook(acme, receiver);
  await acme.feedCaughtUp();

  // The same people, resources and keys as in the first, so that a migration which mixes workspaces shows.
  const beta = teamIn(server, BETA);
  await addPausedWebhook(beta, receiver);
  await addThread(beta);
  await fillKeys(beta);
  await fillByPolling(beta, github);
  await beta.feedCaughtUp();

  const deleted = teamIn(server, DELETED);
  await addThread(deleted);
  await deleted.host.deleteWorkspace();

  const lagging = teamIn(server, LAGGING);
  await addPausedWebhook(lagging, receiver);
  const thread = await addThread(lagging);
  await lagging.feedCaughtUp();
  await server.stop();

  const withoutFeed = await release.start(env, "command");
  const { ana, bo, cy, post, reply } = teamIn(withoutFeed, LAGGING);
  await reply(cy, thread, "Tells those in the thread");
  const edited = await post(bo, run("threads"), "Tells one now", { mentions: ["ana"] });
  await bo.editComment({ id: edited.id, body: "And one later", mentions: ["ana", "cy"] });
  await bo.setFollow({ ...run("threads"), threadId: thread.id, state: "muted" });
  await reply(ana, thread, "Does not tell the one who has muted it");
  await withoutFeed.stop();

  github.stop();
  await release.execute(database, POSTPONE_EXPIRY);
  return { comments, webhooks: { active, paused } };
}

async function addThread({ ana, bo, cy, post, reply }: Team) {
  const thread = await post(ana, run("threads"), "Another workspace's regression", { mentions: ["bo"] });
  await reply(bo, thread, "Yes");
  await cy.addReaction({ id: thread.id, emoji: "👍" });
  await ana.markResourceRead(run("threads"));
  return thread;
}
