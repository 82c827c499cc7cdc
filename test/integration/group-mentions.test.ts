import { feedConsumer, mentionConsumer } from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import { beforeEach, expect, it, vi } from "vitest";
import { RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import { grant } from "../support/grants.ts";
import { openStream } from "../support/streams.ts";
import { as, contextOver } from "../support/use-cases.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);

const ENG = { id: "eng", name: "Engineering" };

beforeEach(async () => {
  const names = { ana: "Ana", bo: "Bo", cy: "Cy Chen", di: "Di", ed: "Ed" };
  await t.host.syncMembers({ members: Object.entries(names).map(([subject, name]) => ({ subject, name })) });
  await t.host.setGroup({ ...ENG, mentionable: true, members: ["ana", "bo", "cy", "di"] });
});

/** Waits for the feed, by a mention that comes after all else. */
async function told() {
  const { id } = await t.host.createComment({
    resourceType: "run",
    resourceId: "last",
    body: "Last",
    mentions: ["last"],
  });
  const all: { kind: string; commentId: string; recipient: string; notificationKind: string }[] = [];
  let after: string | undefined;
  await expect
    .poll(
      async () => {
        for (let hasMore = true; hasMore; ) {
          const page = await t.host.listChanges({ after, limit: 1_000 });
          all.push(...page.changes.filter(({ kind }) => kind === "notification.created"));
          ({ nextCursor: after, hasMore } = page);
        }
        return all.at(-1)?.commentId;
      },
      { timeout: 20_000 },
    )
    .toBe(id);
  return all
    .filter(({ recipient }) => recipient !== "last")
    .map((each) => `${each.recipient} ${each.notificationKind}`);
}

it("tells each member who may see the resource once, though they are named or follow too", async () => {
  await grant(t.host, RUN_1, ...["ana", "bo", "cy"].map((subject) => ({ subject })));
  await (await t.as({ sub: "cy" })).setFollow({ ...RUN_1, state: "following" });
  const comment = await t.post({ body: "@eng, @ana and @ed" });
  expect(comment).toMatchObject({ mentions: ["ana", "ed"], mentionedGroups: ["eng"], unreachable: ["ed"] });
  expect(await told()).toEqual(["ana comment_mention", "cy comment_mention"]);
  expect((await t.ana.listNotifications()).notifications[0].preview).toBe("@Engineering, @Ana and @Ed");
});

it("tells only the new people when an edit adds a group", async () => {
  const { id } = await t.post({ body: "@ana" });
  await t.bo.editComment({ id, body: "@ana @eng" });
  await t.bo.editComment({ id, body: "@ana @eng again", mentions: ["ana", "eng"] });
  expect((await told()).sort()).toEqual(["ana comment_mention", "cy comment_mention", "di comment_mention"]);
});

it("prefers a subject of the same spelling, and takes no group that is not mentionable", async () => {
  await t.host.setGroup({ id: "ed", name: "Editors", mentionable: true, members: ["ana"] });
  await t.host.setGroup({ id: "quiet", name: "Quiet", members: ["ana"] });
  for (const fields of [{ body: "@ed @quiet" }, { mentions: ["ed", "quiet"] }]) {
    expect(await t.post(fields)).not.toHaveProperty("mentionedGroups");
  }
  expect((await told()).filter((each) => each.startsWith("ana"))).toEqual([]);
});

it("gives a group's present name wherever its mention is shown", async () => {
  const stream = await openStream(server.url, { workspace: t.workspace, sub: "ed" }, "resource=run:1&include=comment");
  const { id } = await t.post({ body: "Hello @eng" });
  await expect.poll(stream.changes).toMatchObject([{ mentionedGroups: ["eng"], groups: [ENG] }]);
  expect((await t.ana.getTimeline(RUN_1)).groups).toEqual([ENG]);
  await t.host.setGroup({ id: "eng", name: "Makers" });
  for (const page of [t.ana.getTimeline(RUN_1), t.ana.listReplies({ id }), t.ana.searchComments({ q: "hello" })]) {
    expect((await page).groups).toEqual([{ id: "eng", name: "Makers" }]);
  }
});

it("reaches a group that takes many writes", async () => {
  const members = Array.from({ length: 1_250 }, (_, n) => `p${n}`);
  await t.host.setGroup({ ...ENG, members });
  await t.post({ body: "@eng" });
  expect((await told()).sort()).toEqual(members.map((subject) => `${subject} comment_mention`).sort());
}, 30_000);

it("names the deactivated as unreachable, on a repeat and on an edit too", async () => {
  await t.host.deactivateMember({ subject: "di" });
  const fields = { mentions: ["ana", "di"], idempotencyKey: "k" };
  const first = await t.post(fields);
  const answers = [first, await t.post(fields), await t.bo.editComment({ id: first.id, body: "New" })];
  expect(answers.map(({ unreachable }) => unreachable)).toEqual([["di"], ["di"], ["di"]]);
});

it.each([{ guest: true }, { resources: ["run:1"] }])("names insiders to %j, and nobody else", async (claims) => {
  await t.host.setGroup({ id: "board", name: "The board", mentionable: true });
  await grant(t.host, RUN_1, { group: "eng" }, { subject: "gus" });
  const gus = await t.as({ sub: "gus", ...claims });
  const stream = await openStream(server.url, { workspace: t.workspace, sub: "gus", ...claims }, "include=comment");
  const subjectsIn = ({ members }) => members.map(({ subject }) => subject);
  const offered = await gus.listMembers(RUN_1);
  expect([subjectsIn(offered), offered.groups]).toEqual([["ana", "bo", "cy", "di", "gus"], [ENG]]);

  await gus.createComment({ ...RUN_1, body: "Hi", mentions: ["cy", "eng"] });
  expect(await gus.getTimeline(RUN_1)).toMatchObject({
    members: [{ name: "Cy Chen" }, { subject: "gus" }],
    groups: [ENG],
  });
  await gus.createComment({ ...RUN_1, body: "Hi", mentions: ["ed", "board"] });
  expect(subjectsIn(await t.ana.getTimeline(RUN_1))).toContain("ed");
  await expect.poll(stream.created).toHaveLength(2);
  const seen = [await gus.getTimeline(RUN_1), await gus.searchComments({ q: "hi" }), stream.changes()];
  expect(JSON.stringify(seen)).not.toMatch(/"Ed"|The board/);
  expect(subjectsIn(await gus.listMembers({ subject: ["cy", "di", "ed", "nobody"] }))).toEqual(["cy"]);
  expect(subjectsIn(await gus.listMembers({ subject: ["di", "ed"], ...RUN_1 }))).toEqual(["di"]);

  await t.post({ mentions: ["ed"] });
  expect(await gus.listMembers({ subject: ["ed"] })).toEqual({ members: [{ subject: "ed", name: "Ed" }] });
});

it("tells somebody who was unreachable once an edit can reach them, and only then drops them from the answer", async () => {
  await grant(t.host, RUN_1, { subject: "bo" });
  const fields = { body: "@di @ed", idempotencyKey: "k" };
  const { id } = await t.post(fields);
  await grant(t.host, RUN_1, { subject: "bo" }, { subject: "di" });
  expect((await t.post(fields)).unreachable).toEqual(["di", "ed"]);
  const edit = () => t.bo.editComment({ id, body: "@di @ed", mentions: ["di", "ed"] });
  expect([await edit(), await edit()]).toMatchObject(Array(2).fill({ version: 2, unreachable: ["ed"] }));
  const { changes } = await t.host.listChanges();
  expect(changes.filter(({ kind }) => kind === "comment.edited")).toMatchObject([{ mentioned: ["di"] }]);
  expect(await told()).toEqual(["di comment_mention"]);
});

it.each([{ guest: true }, { resources: ["run:1"] }])("shows %j nobody outside a private resource", async (claims) => {
  await t.host.setGroup({ id: "board", name: "The board", mentionable: true });
  await grant(t.host, RUN_1, { group: "eng" }, { subject: "gus" });
  const gus = await t.as({ sub: "gus", ...claims });
  const body = "@cy @eng @ed @board @nobody";
  const { id } = await gus.createComment({ ...RUN_1, body: "Hi" });
  for (const answer of [await gus.createComment({ ...RUN_1, body }), await gus.editComment({ id, body })]) {
    expect([answer.mentions, answer.mentionedGroups, answer.unreachable]).toEqual([["cy"], ["eng"], undefined]);
  }
  const mentions = ["ed", "board", "nobody"];
  expect(await gus.createComment({ ...RUN_1, body, mentions })).toMatchObject({ mentions, unreachable: mentions });
});

it("on an open resource, lets a colleague with a claim mention any subject, and a guest those they know", async () => {
  await t.host.syncMembers({ members: [{ subject: "fay", name: "Fay", guest: true }] });
  await t.post();
  const post = async (claims: object, fields: object) => {
    const api = await t.as({ sub: "gus", resources: ["run:1"], ...claims });
    const { id, unreachable } = await api.createComment({ ...RUN_1, body: "Hi", ...fields });
    const { mentions, mentionedGroups } = await t.bo.getComment({ id });
    return [mentions, mentionedGroups, unreachable];
  };
  expect(await post({}, { body: "@bo @ed @eng" })).toEqual([["bo", "ed"], undefined, undefined]);
  expect(await post({ guest: true }, { body: "@bo @ed @eng" })).toEqual([["bo"], undefined, undefined]);
  expect(await post({ guest: true }, { mentions: ["fay", "eng"] })).toEqual([["fay", "eng"], undefined, undefined]);
});

it("shows the name of a group whose id has a space", async () => {
  await t.host.setGroup({ id: "eng ops", name: "Operations", mentionable: true, members: ["ana"] });
  await t.post({ body: "@eng ops, not @eng opsy", mentions: ["eng ops"] });
  await told();
  expect((await t.ana.listNotifications()).notifications[0].preview).toBe("@Operations, not @eng opsy");
});

/** A workspace in memory, whose private resource is granted to the group `p`. */
async function project() {
  const context = contextOver(inMemory().stores);
  const [host, bo] = ["host", "bo"].map((subject) => as(context, { workspace: "acme", subject }));
  await host.setGroup({ id: "p", name: "P", mentionable: true, members: ["ana"] });
  await grant(host, RUN_1, { group: "p" });
  let seq = 0;
  async function raised(from = seq) {
    const events: string[][] = [];
    const consumer = mentionConsumer(context, "host", ({ recipients }) => void events.push(recipients));
    const changes = await context.stores.changes.read("acme", from, 100);
    await consumer.consume("acme", changes.filter(consumer.wants));
    seq = changes.at(-1).seq;
    return events;
  }
  return { context, host, bo, raised };
}

it.each([
  ["joins a mentioned group and is then named", ["p"], ["p", "cy"]],
  ["is named while unreachable and then mentioned with a group", ["ana", "cy"], ["ana", "cy", "p"]],
])("hands onMention somebody who %s", async (_case, first, second) => {
  const { host, bo, raised } = await project();
  const { id } = await bo.createComment({ ...RUN_1, body: "Hi", mentions: first });
  expect(await raised()).toEqual([["ana"]]);
  await host.addGroupMember({ id: "p", subject: "cy" });
  await bo.editComment({ id, body: "Hi", mentions: second });
  expect(await raised()).toEqual([["cy"]]);
});

it("hands onMention nobody twice after quick edits, and the same people when events come again", async () => {
  const { context, host, bo, raised } = await project();
  await host.addGroupMember({ id: "p", subject: "cy" });
  const { id } = await bo.createComment({ ...RUN_1, body: "Hi", mentions: ["cy"] });
  await bo.editComment({ id, body: "Hi @p" });
  context.clock.now = () => secondsAfterNoon(1);
  await bo.editComment({ id, body: "Hi, @p" });
  expect([await raised(), await raised(0)]).toEqual(Array(2).fill([["cy"], ["ana"]]));
});

it.each(["private", "closed"])("makes no write for the outsiders of a group on a %s resource", async (kind) => {
  const { context, host, bo } = await project();
  const members = ["ana", ...Array.from({ length: 1_000 }, (_, n) => `u${n}`)];
  await host.setGroup({ id: "all", name: "All", mentionable: true, members });
  await host.setWorkspaceSettings({ defaultAccess: "closed" });
  await bo.createComment({ ...(kind === "private" ? RUN_1 : RUN_2), body: "@all" });
  const write = vi.fn(context.write);
  await feedConsumer({ ...context, write }).consume("acme", await context.stores.changes.read("acme", 0, 100));
  expect(write).toHaveBeenCalledTimes(kind === "private" ? 1 : 0);
});

it("hands onMention each person who may see a mention once", async () => {
  const context = contextOver(inMemory().stores);
  const [host, bo] = ["host", "bo"].map((subject) => as(context, { workspace: "acme", subject }));
  const raised: string[][] = [];
  const consumer = mentionConsumer(context, "host", ({ recipients }) => void raised.push(recipients));
  await host.setGroup({ ...ENG, mentionable: true, members: ["ana", "bo", "cy", "di", "outsider"] });
  await host.setGroup({ id: "ops", name: "Ops", mentionable: true, members: ["ana", "cy", "ed", "fay"] });
  const grants = ["ana", "bo", "cy", "di", "ed", "fay"].map((subject) => ({ subject, role: "viewer" }));
  await host.setAccess({ resources: [{ ...RUN_1, grants }] });
  await host.deactivateMember({ subject: "di" });
  const { id } = await bo.createComment({ ...RUN_1, body: "Hi", mentions: ["cy", "ed", "eng", "stranger"] });
  await bo.editComment({ id, body: "Hi @ops" });

  await consumer.consume("acme", (await context.stores.changes.read("acme", 0, 100)).filter(consumer.wants));
  expect(raised).toEqual([["cy", "ed", "ana"], ["fay"]]);
});
