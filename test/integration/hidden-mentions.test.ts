import { operationEntries } from "@threadline/contracts";
import { expect, it } from "vitest";
import { exportOf, importInto } from "../support/files.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { grant } from "../support/grants.ts";
import { openStream } from "../support/streams.ts";
import { overHttp, TRANSPORTS } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);
const GUS = { sub: "gus", resources: ["run:*"] };
const CROWD = Array.from({ length: 51 }, (_, n) => `p${n}`);
const STRANGERS = [
  ...["maria", "BO", "gone", ...CROWD].map((subject) => ({ subject, name: `Secret ${subject}` })),
  { subject: "fay", name: "Fay", guest: true },
];
const anchor = { kind: "point", id: "chart", x: 0.5, y: 1 };

/** Numbers the ids in order, and leaves out times and places in the log. */
function comparable(answers: unknown) {
  const ids: string[] = [];
  const text = JSON.stringify(answers, (key, value) => (/cursor$|At$|^at$/i.test(key) && value ? "" : value));
  const numbered = (id: string) => `#${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`;
  return JSON.parse(text.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, numbered));
}

/** All that Gus is answered while he mentions the strangers in every way, in a workspace that has these members. */
async function storyWith(members: object[], connect) {
  const workspace = newWorkspace();
  const [host, bo] = await Promise.all(
    [{ sub: "host", roles: ["service"] }, { sub: "bo" }].map((each) => overHttp(server.url, { workspace, ...each })),
  );
  await host.syncMembers({ members: [{ subject: "bo", name: "Bo" }, ...members] });
  if (members.length > 0) await host.deactivateMember({ subject: "gone" });
  const after = (await host.listChanges()).nextCursor;
  await bo.createComment({ ...RUN_1, body: "Hello" });
  const gus = await connect(server.url, { workspace, ...GUS });
  const answers = [];
  async function ask(name: string, input = {}) {
    const answer = await gus[name](input).catch(({ code, message, data }) => ({ code, message, data }));
    answers.push({ name, answer });
    return answer;
  }

  // Bo's stream is first, so that what is made once for all readers is made for him.
  const streams = [];
  for (const claims of [{ sub: "bo" }, GUS]) {
    for (const query of ["", "include=comment"])
      streams.push(await openStream(server.url, { workspace, ...claims }, query));
  }
  async function readAll(id: string) {
    for (const read of ["listComments", "getTimeline"]) await bo[read](RUN_1);
    for (const read of ["listComments", "getTimeline", "listAnchors"]) await ask(read, RUN_1);
    for (const read of ["getComment", "listReplies", "listRevisions"]) await ask(read, { id });
    await ask("listMembers", { ...RUN_1, threadId: id });
    await ask("listMembers", { subject: ["maria", "BO", "gone", "fay"] });
    for (const q of ["maria", "ria", "secret", "look"]) await ask("searchComments", { q });
    await ask("searchComments", { mentioned: "maria", limit: 1 });
  }

  const first = { ...RUN_1, body: "Look, @MaRia @BO @gone @fay", anchor, idempotencyKey: "k" };
  const { id } = await ask("createComment", first);
  await ask("createComment", first);
  const reply = await ask("createComment", { ...RUN_1, parentId: id, body: "@maria", mentions: [] });
  await ask("editComment", { id: reply.id, body: "@maria" });
  await ask("editComment", { id: reply.id, body: "Look, @maria" });
  await ask("createComment", { ...RUN_1, body: CROWD.map((subject) => `@${subject}`).join(" ") });
  await ask("createComment", { ...RUN_1, body: "Listed", mentions: ["gone", "fay"] });
  for (const name of ["addReaction", "removeReaction"]) await ask(name, { id, emoji: "👍" });
  for (const name of ["resolveThread", "reopenThread", "removeAnchor"]) await ask(name, { id });
  await ask("moveAnchor", { id, anchor });
  await ask("editComment", { id, body: "Stale", version: 7 });
  await readAll(id);

  await ask("editComment", { id: reply.id, body: "Look, @maria", mentions: [] });
  await ask("editComment", { id: reply.id, body: "Look, @maria", mentions: ["maria", "bo"] });
  await ask("editComment", { id: reply.id, body: "@maria, look" });
  await bo.createComment({ ...RUN_1, parentId: id, body: "Seen" });
  await expect.poll(async () => (await gus.listNotifications()).unreadCount).toBe(1);
  await readAll(id);
  for (const name of ["listResources", "getPresence", "getReading"])
    await ask(name, name.startsWith("get") ? RUN_1 : {});
  answers.push((await gus.listNotifications()).notifications.map(({ id: _id, ...rest }) => rest));
  const ofComments = (changes) => changes.filter(({ commentId, recipient }) => commentId && !recipient);
  answers.push(ofComments((await gus.listChanges({ after, limit: 200 })).changes));

  // What a live frame holds depends on when it is loaded, so only the replay is compared whole.
  const replay = await openStream(server.url, { workspace, ...GUS }, `include=comment&after=${after}&until=now`);
  await replay.ended;
  answers.push(ofComments(replay.changes()));
  for (const live of streams.slice(2)) {
    await expect.poll(() => live.created().length).toBe(5);
    const changes = ofComments(live.changes());
    answers.push(changes.map(({ mentioned, comment }) => [mentioned, comment?.id === id && comment.mentions]));
  }

  await grant(host, RUN_1, { subject: "gus" }, { subject: "bo" });
  await ask("editComment", { id, body: "Private now, @MaRia @gone" });
  const stored = (await bo.getComment({ id })).mentions;
  return { stored, answers: comparable(JSON.parse(JSON.stringify(answers).replaceAll(workspace, ""))) };
}

it.each(TRANSPORTS)(
  "answers a token with a claim alike, whether those it mentions exist or not, over %s",
  async (_name, connect) => {
    const [real, empty] = await Promise.all([storyWith(STRANGERS, connect), storyWith([], connect)]);
    expect([real.stored, empty.stored]).toEqual([["maria", "gone"], undefined]);
    expect(real.answers).toEqual(empty.answers);
    expect(real.answers.flatMap(({ answer }) => answer?.code ?? [])).toEqual(["CONFLICT"]);
    const asked = real.answers.map(({ name }) => name);
    const withComments = operationEntries.filter(([, { output }]) => /"listedMentions"/.test(JSON.stringify(output)));
    expect(withComments.map(([name]) => name).filter((name) => !asked.includes(name))).toEqual([]);
  },
);

async function mentionMaria(claims = {}) {
  await t.host.syncMembers({ members: STRANGERS });
  const gus = await t.as({ ...GUS, ...claims });
  const { id } = await gus.createComment({ ...RUN_1, body: "Look, @maria" });
  const mentionsFor = async (api) => [
    (await api.getComment({ id })).mentions,
    (await api.listComments(RUN_1)).comments[0].mentions,
    (await api.getTimeline(RUN_1)).entries[0].comment.mentions,
    (await api.searchComments({ mentioned: "maria" })).comments[0]?.mentions,
    (await api.searchComments({ q: "secret" })).comments[0]?.mentions,
  ];
  return { gus, id, mentionsFor };
}

it("shows everybody else the mention, also on a page that its author had cached", async () => {
  const { gus, mentionsFor } = await mentionMaria();
  const others = [t.bo, await t.as({ sub: "gus" }), await t.as({ ...GUS, sub: "hal" })];
  expect(await mentionsFor(gus)).toEqual(Array(5).fill(undefined));
  for (const other of others) expect(await mentionsFor(other)).toEqual(Array(5).fill(["maria"]));

  // It stays hidden once she is no stranger. A guest by the sync must not fill the shared page with his own view.
  await (await t.as({ sub: "maria" })).createComment({ ...RUN_1, body: "Here" });
  await t.host.syncMembers({ members: [{ subject: "gus", name: "Gus", guest: true }] });
  expect(await mentionsFor(gus)).toEqual(Array(5).fill(undefined));
  expect(await mentionsFor(t.bo)).toEqual(Array(5).fill(["maria"]));
});

it("notifies the stranger while the text names them, whatever list the author sends", async () => {
  const { gus, id } = await mentionMaria();
  const [maria, p0] = await Promise.all(["maria", "p0"].map((sub) => t.as({ sub })));
  const kindsFor = (api) => async () => (await api.listNotifications()).notifications.map(({ kind }) => kind);
  await expect.poll(kindsFor(maria)).toEqual(["comment_mention"]);
  await gus.editComment({ id, body: "Do look, @maria", mentions: [] });
  expect((await t.bo.getComment({ id })).mentions).toEqual(["maria"]);
  await gus.editComment({ id, body: "Look, @p0" });
  await expect.poll(kindsFor(p0)).toEqual(["comment_mention"]);
  await expect.poll(kindsFor(maria)).toEqual([]);
});

it("keeps the mention hidden through an export, and loses it in an erasure", async () => {
  const { id } = await mentionMaria();
  const workspace = newWorkspace();
  await importInto(server.url, workspace, await exportOf(server.url, t.workspace));
  const copyFor = async (claims) => (await (await t.as({ ...claims, workspace })).getComment({ id })).mentions;
  expect([await copyFor(GUS), await copyFor({ sub: "bo" })]).toEqual([undefined, ["maria"]]);
  await t.host.eraseMember({ subject: "maria" });
  expect(await exportOf(server.url, t.workspace)).not.toContain('"maria"');
});
