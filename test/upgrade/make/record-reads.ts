import { ACME, BETA, DATASET, DELETED, ERASED, FANS, HOST, LAGGING, type Landmarks, MADE_AT, run } from "../cast.ts";
import type { Exchange, Json } from "../exchange.ts";
import { REPEATS } from "./fill-keys.ts";
import { type Recorder, recorderOn } from "./recorder.ts";
import type { ReleasedServer } from "./release.ts";
import { until } from "./until.ts";

// A first request makes a member, which is a write. So each of these has made one while the data was filled.
const ANA = { sub: "ana", roles: ["admin"] };
const BO = { sub: "bo" };
const CY = { sub: "cy", roles: ["viewer"] };
const GUEST = { sub: "guest", resources: ["dataset:acme/*", "run:github"] };
const CY_RESTRICTED = { sub: "cy", resources: ["run:counts", "run:keys"] };

const RUN_IDS = "threads reactions follows counts leavers keys github described purged".split(" ");

export async function recordReads(server: ReleasedServer, landmarks: Landmarks): Promise<Exchange[]> {
  const recorder = recorderOn(server);
  for (const workspace of [ACME, BETA]) {
    await recordResources(recorder, workspace);
    await recordPeople(recorder, workspace, [ANA, BO, CY, CY_RESTRICTED, HOST]);
    await recordChanges(recorder, workspace);
    await recordManagement(recorder, workspace);
    for (const { claims, operation, input } of REPEATS)
      await recorder.as({ workspace, ...claims }).read(operation, input);
  }
  await recordPeople(recorder, ACME, [GUEST]);
  await recordFilters(recorder, landmarks);
  await recordSecondPages(recorder, landmarks);
  await recordRefusals(recorder, landmarks);

  const cy = server.as({ workspace: LAGGING, ...CY });
  await until(async () => (await cy.listNotifications()).unreadCount === 2);
  for (const claims of [ANA, BO, CY]) await recorder.as({ workspace: LAGGING, ...claims }).read("listNotifications");
  return recorder.exchanges;
}

async function recordResources(recorder: Recorder, workspace: string) {
  const ana = recorder.as({ workspace, ...ANA });
  const cy = recorder.as({ workspace, ...CY });
  for (const resource of [...RUN_IDS.map(run), DATASET]) {
    const { comments } = await ana.read("listComments", resource);
    for (const { id, parentId, version } of comments) {
      if (!parentId) await cy.read("listReplies", { id });
      if (version > 1) await cy.read("listRevisions", { id });
    }
    for (const reader of [ana, cy]) {
      await reader.read("getTimeline", resource);
      await reader.read("listFollows", resource);
    }
  }
}

async function recordPeople(recorder: Recorder, workspace: string, people: { sub: string }[]) {
  for (const claims of people) {
    const { read } = recorder.as({ workspace, ...claims });
    await read("getCaller");
    await read("listMembers");
    await read("listResources");
    await read("listNotifications");
    await read("listNotifications", { unread: true, limit: 5 });
    await read("countComments", { resourceType: "run", resourceIds: RUN_IDS, unread: true });
    await read("searchComments", { q: "regression" });
  }
}

async function recordChanges(recorder: Recorder, workspace: string) {
  const host = recorder.as({ workspace, ...HOST });
  const cursors: string[] = [];
  let page: Json = { hasMore: true };
  while (page.hasMore) {
    page = await host.read("listChanges", { limit: 100, ...(page.nextCursor && { after: page.nextCursor }) });
    cursors.push(...page.changes.map(({ cursor }: Json) => cursor));
  }
  await host.read("listChanges", { after: page.nextCursor });

  const after = cursors.slice(-25)[0] as string;
  for (const claims of [HOST, BO, CY_RESTRICTED]) {
    const { read, get } = recorder.as({ workspace, ...claims });
    const changes = (await read("listChanges", { after })).changes.length;
    await get("streamChanges", "/changes/stream", { headers: { "last-event-id": after }, changes });
  }
  await host.get("streamChanges", `/changes/stream?after=${cursors.at(-3)}`, { changes: 2 });
}

async function recordManagement(recorder: Recorder, workspace: string) {
  const { read, get } = recorder.as({ workspace, ...HOST });
  await get("exportWorkspace", "/workspace/export");
  await get("exportMember", "/members/bo/export");
  for (const { id } of (await read("listWebhooks")).webhooks) await read("listWebhookAttempts", { id });
  for (const { id } of (await read("listGitHubReplays")).replays) await read("getGitHubReplay", { id });
  for (const list of ["Pushes", "Deliveries", "Quarantine", "Runs"]) await read(`listGitHub${list}`);
  await read("getGitHubStatus");
  for (const { id: repositoryId } of (await read("listGitHubRepositories")).repositories) {
    const { items } = await read("listGitHubItems", { repositoryId });
    for (const { number } of items) await read("listGitHubComments", { repositoryId, number });
  }
}

async function recordFilters(recorder: Recorder, { comments }: Landmarks) {
  const as = (claims: { sub: string }) => recorder.as({ workspace: ACME, ...claims });
  const { read } = as(BO);
  for (const id of Object.values(comments)) await read("getComment", { id });
  for (const sub of [FANS[0], FANS[24]] as string[]) await as({ sub }).read("getComment", { id: comments.popular });
  for (const filter of [{ status: "open", limit: 3 }, { status: "resolved" }, { metadata: { row: 7 } }]) {
    await read("listComments", { ...run("threads"), ...filter });
  }
  for (const q of ["結果", "ПРИВЕТ", "สวัสดี", "goes", "fixed regression"]) await read("searchComments", { q });
  for (const filter of [{ author: "di" }, { mentioned: "cy" }, { status: "resolved" }, DATASET]) {
    await read("searchComments", filter);
  }
  for (const q of ["uni", "бо", "leaver"]) await read("listMembers", { q });
  await read("listResources", { resourceType: "dataset" });
  for (const filter of [{ kind: "pull_request" }, { state: "open" }, { merged: true }]) {
    await read("listGitHubItems", { repositoryId: 1, ...filter });
  }
  await as(ANA).read("listGitHubDeliveries", { status: "ignored" });
  for (const resource of [DATASET, run("github")]) await as(GUEST).read("getTimeline", resource);
  for (const sub of ["follows-resource", "follows-thread", "muted-resource", "unfollowed"]) {
    await as({ sub }).read("listFollows", run("follows"));
    await as({ sub }).read("listNotifications");
  }
}

async function recordSecondPages(recorder: Recorder, { comments, webhooks }: Landmarks) {
  const { read, readTwoPages } = recorder.as({ workspace: ACME, ...HOST });
  const id = comments.busyThread;
  const threads = { ...run("threads"), limit: 2 };
  await readTwoPages("listComments", threads);
  await readTwoPages("listComments", { ...threads, status: "resolved" });
  await readTwoPages("searchComments", { q: "reply", limit: 3 });
  await readTwoPages("searchComments", { author: "cy", limit: 2 });
  await readTwoPages("listRevisions", { id, limit: 2 });
  await readTwoPages("getTimeline", threads);
  await readTwoPages("getTimeline", { ...threads, from: "end" }, "previousCursor");
  await readTwoPages("getTimeline", { ...run("github"), limit: 2 });
  await readTwoPages("getTimeline", { ...run("counts"), around: comments.counted, limit: 1 }, "previousCursor");
  await readTwoPages("listReplies", { id, limit: 3 });
  await readTwoPages("listReplies", { id, from: "end", limit: 3 }, "previousCursor");
  const { entries } = await read("getTimeline", threads);
  await read("listReplies", { id, cursor: entries[1].previousRepliesCursor });
  await readTwoPages("listResources", { limit: 2 });
  await readTwoPages("listMembers", { limit: 2 });
  await readTwoPages("listWebhookAttempts", { id: webhooks.active.id, limit: 2 });
  await readTwoPages("listGitHubItems", { repositoryId: 1, limit: 1 });
  await readTwoPages("listGitHubComments", { repositoryId: 1, number: 1, limit: 1 });
  for (const list of ["Repositories", "Pushes", "Deliveries", "Quarantine", "Replays"]) {
    await readTwoPages(`listGitHub${list}`, { limit: 1 });
  }
  await recorder.as({ workspace: BETA, ...HOST }).readTwoPages("listGitHubRuns", { limit: 1 });
  const ana = recorder.as({ workspace: ACME, ...ANA });
  await ana.readTwoPages("listNotifications", { limit: 3 });
  await ana.readTwoPages("listNotifications", { unread: true, limit: 3 });
}

async function recordRefusals(recorder: Recorder, { comments }: Landmarks) {
  const oldToken = { sub: ERASED, iat: Date.parse(MADE_AT) / 1000 };
  for (const claims of [oldToken, { sub: "di" }]) await recorder.as({ workspace: ACME, ...claims }).read("getCaller");
  await recorder.as({ workspace: DELETED, ...BO }).read("listComments", run("threads"));
  await recorder.as({ workspace: BETA, ...BO }).read("getComment", { id: comments.busyThread });
  await recorder.as({ workspace: ACME, ...GUEST }).read("getComment", { id: comments.busyThread });
}
