import { anchorsOf } from "@threadline/store";
import { describe, expect, it } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import { fault, never } from "./support/device.ts";
import { bodiesOf, commentsOf, stateOf, useHost } from "./support/host.ts";

const { t, visit, newDevice, token, loaded, stored } = useHost();
const bell = () => expect.poll(async () => (await t.ana.listNotifications()).unreadCount);
const cell = (id: string) => ({ kind: "element", id }) as const;
const QUOTE = { kind: "text", quote: "test loss", start: 17 } as const;

describe("a resource's anchors", () => {
  const listed = (store) =>
    expect.poll(() => store.getState().threads.map(({ comment, replyCount }) => `${comment.body} ${replyCount}`));

  async function open() {
    const tab = newDevice().newTab({ token: await token("ana") });
    const anchors = tab.show(anchorsOf(tab.session, RUN_1));
    await stateOf(anchors).toMatchObject({ status: "ready", canWrite: true });
    return { ...tab, anchors };
  }

  it("follows replies, resolutions, moves and deletions without listing again", async () => {
    const plain = await t.post({ body: "Plain" });
    await t.post({ parentId: plain.id });
    const { id } = await t.post({ body: "Loss", anchor: QUOTE });
    const { anchors, show, session, requests } = await open();
    expect(anchorsOf(session, { ...RUN_1 })).toBe(anchors);
    const resolved = show(anchors.resolved);
    await t.post({ ...RUN_2, anchor: QUOTE });
    const reply = await t.post({ parentId: id });
    await listed(anchors).toEqual(["Loss 1"]);
    await t.bo.moveAnchor({ id: plain.id, anchor: cell("a") });
    await listed(anchors).toEqual(["Plain 1", "Loss 1"]);
    await t.bo.resolveThread({ id });
    await listed(anchors).toEqual(["Plain 1"]);
    await listed(resolved).toEqual(["Loss 1"]);
    await t.bo.deleteComment({ id: reply.id });
    await listed(resolved).toEqual(["Loss 0"]);
    await t.bo.reopenThread({ id });
    await t.bo.removeAnchor({ id: plain.id });
    await listed(anchors).toEqual(["Loss 0"]);
    await listed(resolved).toEqual([]);
    await t.bo.deleteComment({ id });
    await listed(anchors).toEqual([]);
    expect(requests.filter((each) => each.startsWith("GET /anchors"))).toHaveLength(2);
  });

  it("shows the user's thread and their move without the stream", async () => {
    const tab = newDevice().newTab({ token: await token("ana") });
    tab.route(/stream/, never);
    const anchors = tab.show(anchorsOf(tab.session, RUN_1));
    await stateOf(anchors).toMatchObject({ status: "ready" });
    tab.session.outbox.add({ ...RUN_1, anchor: QUOTE }, "Why?");
    expect(anchors.getState().unsent).toMatchObject([{ anchor: QUOTE }]);
    await stateOf(anchors).toMatchObject({ unsent: [], threads: [{ comment: { anchor: QUOTE } }] });
    await anchors.move(anchors.getState().threads[0].comment, cell("a"));
    expect(anchors.getState().threads[0].comment.anchor).toEqual(cell("a"));
  });

  it("shows a thread once if the stream comes first, and does not bring it back with a late answer", async () => {
    const { anchors, session, route } = await open();
    const answer = gate();
    route(/^POST \/comments/, (send) => send().finally(() => answer.opened));
    for (const id of ["a", "b"]) session.outbox.add({ ...RUN_1, anchor: cell(id) }, "Same", "");
    await stateOf(anchors).toMatchObject({ threads: [{}], unsent: [{ anchor: cell("b") }] });
    await t.bo.resolveThread({ id: anchors.getState().threads[0].comment.id });
    await listed(anchors).toEqual([]);
    answer.open();
    await stateOf(session.outbox).toMatchObject({ unsent: [] });
    await stateOf(anchors).toMatchObject({ threads: [{ comment: { anchor: cell("b") } }], unsent: [] });
  });

  it("keeps a draft for each anchor, and an unsent thread's anchor, through a reload", async () => {
    const { session, route, reload } = await open();
    session.drafts.set({ ...RUN_1, anchor: QUOTE }, { text: "Of the quote", people: [] });
    route(/^POST \/comments/, fault);
    session.outbox.add({ ...RUN_1, anchor: cell("a"), metadata: { step: 3 } }, "Later");
    await stateOf(session.outbox).toMatchObject({ unsent: [{ status: "waiting" }] });
    const tab = reload();
    await loaded(tab);
    const anchors = [{ start: 17, quote: "test loss", kind: "text" }, { ...QUOTE, start: 2 }, undefined];
    const texts = anchors.map((anchor) => tab.session.drafts.get({ ...RUN_1, anchor })?.text);
    expect(texts).toEqual(["Of the quote", undefined, undefined]);
    await expect.poll(stored).toMatchObject([{ anchor: cell("a"), metadata: { step: 3 } }]);
  });
});

describe("a filtered timeline", () => {
  it("takes in and lets go of threads as they are written and moved", async () => {
    const here = await t.post({ body: "Here", anchor: cell("a") });
    const there = await t.post({ body: "There", anchor: cell("b") });
    await t.post({ body: "Its reply", parentId: there.id });
    const { timeline } = await visit("ana", { anchorId: "a" });
    await t.post({ body: "Pin", anchor: { kind: "point", id: "a", x: 0, y: 1 } });
    await t.post({ body: "Reply", parentId: here.id });
    await t.post({ body: "Plain" });
    await t.post({ body: "Another", parentId: there.id });
    await t.host.postActivity({ ...RUN_1, kind: "finished", text: "Finished" });
    await t.bo.editComment({ id: here.id, version: 1, body: "Here!" });
    await bodiesOf(timeline).toEqual(["Here!", "Reply", "Pin"]);
    expect(timeline.getState()).toMatchObject({ entries: [{}, {}], arrived: { body: "Reply" } });
    await t.bo.moveAnchor({ id: there.id, anchor: cell("a") });
    await bodiesOf(timeline).toEqual(["Here!", "Reply", "There", "Its reply", "Another", "Pin"]);
    await t.bo.removeAnchor({ id: here.id });
    await bodiesOf(timeline).toEqual(["There", "Its reply", "Another", "Pin"]);
  });

  it("posts threads that fit it, and shows no other unsent ones", async () => {
    const { timeline, session } = await visit("ana", { anchorId: "a", metadata: { step: 3 } });
    session.outbox.add({ ...RUN_1, anchor: cell("a"), metadata: { step: "3" } }, "Other");
    timeline.post("Fits");
    expect(timeline.getState().unsent).toMatchObject([{ body: "Fits" }]);
    await bodiesOf(timeline).toEqual(["Fits"]);
    timeline.post("Reply", commentsOf(timeline.getState())[0].id);
    await bodiesOf(timeline).toEqual(["Fits", "Reply"]);
    expect(await stored()).toMatchObject([{}, { anchor: cell("a"), metadata: { step: 3 } }, {}]);
  });

  it("leaves a link to a hidden comment to another timeline", async () => {
    await t.post({ anchor: cell("a") });
    const { id } = await t.post();
    const { timeline } = await visit("ana", { anchorId: "a", commentId: id });
    expect(timeline.getState().focus).toBeUndefined();
  });

  it.each(["markSeen", "markAllRead", "post"])("leaves what it hides unread after %s", async (action) => {
    await t.post();
    await t.ana.markResourceRead(RUN_1);
    const before = await t.post({ anchor: cell("a") });
    const hidden = [await t.post(), await t.post({ mentions: ["ana"] })];
    const shown = await t.post({ anchor: cell("a"), mentions: ["ana"] });
    await bell().toBe(2);
    const { timeline } = await visit("ana", { anchorId: "a" });
    await stateOf(timeline).toMatchObject({ unread: [{ id: before.id }, { id: shown.id }] });
    if (action === "post") {
      timeline.post("Mine");
      await bodiesOf(timeline).toContain("Mine");
    }
    if (action === "markAllRead") await timeline.markAllRead();
    else timeline.markSeen(commentsOf(timeline.getState()).map(({ id }) => id));
    await bell().toBe(1);
    const { unread } = await t.ana.getReading(RUN_1);
    expect(unread.map(({ id }) => id).slice(0, 2)).toEqual(hidden.map(({ id }) => id));
  });

  it.each(["a filter", "one thread"])("sets a first marker no further than what %s hides", async (part) => {
    const first = await t.post({ anchor: cell("a") });
    const hidden = await t.post();
    const reply = await t.post({ parentId: first.id, mentions: ["ana"] });
    await bell().toBe(1);
    const { session, show } = newDevice().newTab({ token: await token("ana") });
    const shown = show(part === "a filter" ? session.timeline(RUN_1, { anchorId: "a" }) : session.thread(first.id));
    await stateOf(shown).toMatchObject({ status: "ready" });
    shown.markSeen([first.id, reply.id]);
    await bell().toBe(0);
    expect(await t.ana.getReading(RUN_1)).toMatchObject({ hasMarker: true, unread: [{ id: hidden.id }, {}] });
  });

  it("moves no marker until it knows what is unread", async () => {
    await t.post();
    await t.ana.markResourceRead(RUN_1);
    const hidden = await t.post();
    const shown = await t.post({ anchor: cell("a"), mentions: ["ana"] });
    await bell().toBe(1);
    const tab = newDevice().newTab({ token: await token("ana") });
    tab.route(/^GET .*reading/, fault);
    const timeline = await loaded(tab, { anchorId: "a" });
    timeline.markSeen([shown.id]);
    tab.unroute();
    tab.comeBack();
    await bell().toBe(0);
    expect((await t.ana.getReading(RUN_1)).unread[0]?.id).toBe(hidden.id);
  });
});
