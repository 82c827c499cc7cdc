import { DATASET, ERASED, FANS, type Landmarks, run, TO_ERASE } from "../cast.ts";
import type { Team } from "./team.ts";

export async function fillDiscussions(team: Team): Promise<Landmarks["comments"]> {
  await addMembers(team);
  const busyThread = await addThreads(team);
  const popular = await addReactions(team);
  const followedThread = await addFollows(team);
  const counted = await addReadMarkers(team);
  await addLeavers(team);
  await readSomeNotifications(team);
  return { busyThread, popular, followedThread, ...counted };
}

async function addMembers({ host, as }: Team) {
  const members = [
    { subject: "ana", name: "Ana", picture: "https://pictures.example/ana.png" },
    { subject: "bo", name: "Бо" },
    { subject: "auth0|42", name: "Ünïcode 名前" },
  ];
  await host.syncMembers({ members });
  await as("cy", { name: "Cy" }).getCaller();
  await as("build-bot", { name: "Bot", agent: true }).getCaller();
}

async function addThreads({ ana, bo, cy, host, as, post, reply }: Team) {
  await host.describeResource({ ...run("threads"), title: "Nightly run", url: "https://app.example/runs/1" });
  await host.describeResource({ ...DATASET, title: "データセット" });
  await host.describeResource({ ...run("described"), title: "No comments yet" });

  const busy = await post(ana, run("threads"), "Is this **expected**, @bo?", { metadata: { row: 7, cell: "B" } });
  // More than a timeline shows at once.
  for (let turn = 1; turn <= 22; turn += 1) await reply(turn % 2 ? bo : ana, busy, `Reply ${turn}`);
  await ana.editComment({ id: busy.id, body: "Is this regression expected, @bo?" });
  await ana.editComment({ id: busy.id, body: "Is this regression expected, @bo and @cy?" });
  await ana.editComment({ id: busy.id, body: "Is this régression expected, @bo, @cy and @auth0|42?" });

  await host.postActivity({ ...run("threads"), kind: "published", actor: "bo", text: "published version 3" });
  await host.postActivity({
    ...run("threads"),
    kind: "created",
    text: "作成",
    occurredAt: "2020-02-29T10:00:00+09:00",
  });

  const resolved = await post(bo, run("threads"), "A regression, fixed", { metadata: { row: 7, done: true } });
  await reply(cy, resolved, "Thanks");
  await cy.resolveThread({ id: resolved.id });
  await reply(ana, resolved, "A reply after it was resolved");

  const reopened = await post(cy, run("threads"), "Quotes ' \" \\ $$ \\n;\n\\. and a\ttab", {
    metadata: { "é'": 1.5 },
  });
  await bo.resolveThread({ id: reopened.id });
  await cy.reopenThread({ id: reopened.id });
  await cy.editComment({ id: reopened.id, body: `${reopened.body}!`, mentions: ["nobody-known"] });
  await cy.purgeRevisions({ id: reopened.id });

  const deleted = await post(bo, run("threads"), "A thread that goes", { mentions: ["ana"] });
  await reply(cy, deleted, "A reply that goes with it");
  await bo.deleteComment({ id: deleted.id });

  const foreign = await post(as("build-bot", { agent: true }), DATASET, "東京の結果を確認してください @cy");
  await reply(as("guest", { resources: ["dataset:acme/*"] }), foreign, "Привет, مرحبا, สวัสดี 👩‍👩‍👧");
  await reply(ana, foreign, "A regression here too");
  await post(ana, run("threads"), "Out of the guest's sight", { mentions: ["guest"] });

  await post(bo, run("purged"), "Goes with its resource", { mentions: ["ana"] });
  await host.purgeResource(run("purged"));
  return busy.id;
}

async function addReactions({ ana, bo, cy, as, post }: Team) {
  const { id } = await post(bo, run("reactions"), "Shipped");
  // Neither the emoji nor the people come in sorted order.
  await cy.addReaction({ id, emoji: "🚀" });
  await ana.addReaction({ id, emoji: "👀" });
  for (const fan of FANS) await as(fan).addReaction({ id, emoji: "👍" });
  await bo.addReaction({ id, emoji: "❤️" });
  await ana.addReaction({ id, emoji: "🚀" });
  await bo.addReaction({ id, emoji: "🚀" });
  await cy.removeReaction({ id, emoji: "🚀" });
  await cy.addReaction({ id, emoji: "🚀" });
  await ana.removeReaction({ id, emoji: "👀" });
  await ana.addReaction({ id, emoji: "👍🏽" });
  return id;
}

/** Each subject says how that person stands to the thread. */
async function addFollows({ ana, bo, cy, as, post, reply }: Team) {
  const resource = run("follows");
  const thread = await post(ana, resource, "Who hears of this?", { mentions: ["mentioned"] });
  const onThread = { ...resource, threadId: thread.id };
  const edited = await reply(bo, thread, "I do");
  await bo.editComment({ id: edited.id, body: "I do, and one more", mentions: ["mentioned-by-edit"] });
  await reply(cy, thread, "I would rather not");
  await cy.setFollow({ ...onThread, state: "muted" });
  await cy.setFollow({ ...resource, state: "following" });

  await as("follows-resource").setFollow({ ...resource, state: "following" });
  await as("follows-thread").setFollow({ ...resource, state: "muted" });
  await as("follows-thread").setFollow({ ...onThread, state: "following" });
  await reply(as("muted-resource"), thread, "Nor would I");
  await as("muted-resource").setFollow({ ...resource, state: "muted" });
  await as("unfollowed").setFollow({ ...onThread, state: "following" });
  await as("unfollowed").clearFollow(onThread);
  const withdrawn = await reply(as("withdrew"), thread, "Never mind");
  await as("withdrew").deleteComment({ id: withdrawn.id });
  await reply(as("di"), thread, "Written before I was deactivated");
  return thread.id;
}

async function addReadMarkers({ ana, bo, cy, post, reply, feedCaughtUp }: Team) {
  const resource = run("counts");
  const thread = await post(ana, resource, "First", { mentions: ["bo", "cy"] });
  const early = await reply(bo, thread, "Second");
  const marked = await post(bo, resource, "Third, where a marker rests", { mentions: ["ana"] });
  const gone = await post(ana, resource, "Fourth, deleted under a marker");
  await reply(cy, thread, "Fifth");
  const late = await post(bo, resource, "Sixth", { mentions: ["ana", "cy"] });
  await reply(ana, marked, "Seventh", { mentions: ["cy"] });
  await feedCaughtUp();
  await ana.markResourceRead({ ...resource, commentId: marked.id });
  await cy.markResourceRead({ ...resource, commentId: gone.id });
  await ana.deleteComment({ id: gone.id });
  await bo.markResourceRead(run("threads"));
  return { countedThread: thread.id, countedReply: early.id, counted: late.id };
}

async function addLeavers({ ana, bo, host, as, post, reply, feedCaughtUp }: Team) {
  const resource = run("leavers");
  for (const subject of [ERASED, TO_ERASE]) {
    const leaver = as(subject, { name: `Name of ${subject}` });
    const answered = await post(leaver, resource, `Answered, by ${subject}`, { metadata: { by: subject } });
    await leaver.editComment({ id: answered.id, body: `Answered and edited, by ${subject}`, mentions: ["ana"] });
    await reply(bo, answered, "This reply keeps a placeholder");
    await post(leaver, resource, `Unanswered, by ${subject}`, { idempotencyKey: "leaving" });
    const others = await post(ana, resource, "A word to somebody who leaves", { mentions: [subject, "bo"] });
    await reply(leaver, others, `A reply by ${subject}`);
    await leaver.addReaction({ id: others.id, emoji: "👋" });
    await leaver.addReaction({ id: others.id, emoji: "🎉" });
    await bo.addReaction({ id: others.id, emoji: "🎉" });
    await leaver.resolveThread({ id: others.id });
    await leaver.setFollow({ ...resource, state: "following" });
    await leaver.markResourceRead({ ...resource, commentId: answered.id });
    await host.postActivity({ ...resource, kind: "assigned", actor: subject, text: "took this on" });
  }
  await feedCaughtUp();
  await host.eraseMember({ subject: ERASED });
  await host.deactivateMember({ subject: "di" });
  await host.deactivateMember({ subject: "cy" });
  await host.reactivateMember({ subject: "cy" });
}

async function readSomeNotifications({ ana }: Team) {
  const { notifications } = await ana.listNotifications({ limit: 9 });
  const ids = [1, 3, 8].map((index) => notifications[index].id);
  await ana.readNotifications({ ids });
  await ana.unreadNotifications({ ids: ids.slice(0, 1) });
}
