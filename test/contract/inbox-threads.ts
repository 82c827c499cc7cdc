import { expect, it } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { as, runFeed } from "../support/use-cases.ts";
import { add, by, type Subject, setClock } from "./subject.ts";

export function inboxThreadsContract(s: Subject) {
  const mention = (body: string, fields = {}) => add(s, { body, mentions: ["ana"], ...fields });
  const many = (length: number, draft: object) => Promise.all(Array.from({ length }, () => add(s, draft)));
  const read = async (input: object, patterns?: string[]) =>
    (await by(s, "ana", patterns).readNotifications(input)).read;
  const summary = ({ notification, unreadCount }) => `${notification.preview} ${unreadCount}`;
  async function allThreads(query = {}, patterns?: string[]) {
    const threads = [];
    let cursor: string | undefined;
    do {
      const page = await by(s, "ana", patterns).listNotificationThreads({ limit: 20, ...query, cursor });
      threads.push(...page.threads);
      cursor = page.nextCursor;
    } while (cursor);
    return threads;
  }
  async function rows(query = {}, patterns?: string[]) {
    await runFeed(s, s.workspace);
    return (await allThreads(query, patterns)).map(summary);
  }

  it("opens the oldest unread mention, or else the oldest unread, or else the newest", async () => {
    const { id: parentId } = await add(s, { author: "ana" });
    const first = await add(s, { parentId, body: "first" });
    const mentions = [await mention("mention", { parentId }), await mention("again", { parentId })];
    setClock(s, 5);
    const last = await add(s, { parentId, body: "last" });
    expect(await rows()).toEqual(["mention 4"]);
    const [{ id: latestId }] = (await by(s, "ana").listNotifications({ limit: 1 })).notifications;
    expect(await allThreads()).toMatchObject([{ threadId: parentId, latestId, latestAt: last.createdAt }]);

    expect(await read({ commentIds: [...mentions, ...mentions].map(({ id }) => id) })).toBe(2);
    expect(await read({ commentIds: [last.id, mentions[0].id, parentId, "nonsense"] })).toBe(1);
    expect(await rows()).toEqual(["first 1"]);
    expect((await allThreads())[0].notification.readAt).toBeUndefined();
    await read({ commentIds: [first.id] });
    expect(await rows()).toEqual(["last 0"]);
    expect((await allThreads())[0].notification.readAt).toBeDefined();
    expect(await rows({ unread: true })).toEqual([]);
  });

  it("gives each thread once, however its notifications lie among the others and across pages", async () => {
    const [a, b, c] = [await mention("a"), await mention("b"), await mention("c", RUN_2)];
    await mention("d");
    await add(s, { parentId: a.id });
    await many(450, { parentId: b.id });
    await add(s, { ...RUN_2, parentId: c.id });
    await many(210, { parentId: b.id });
    for (const limit of [1, 2, 20]) expect(await rows({ limit })).toEqual(["b 661", "c 2", "a 2", "d 1"]);
    expect(await rows({ limit: 1 }, ["run:1"])).toEqual(["b 661", "a 2", "d 1"]);
    expect(await rows({ limit: 1, unread: true }, ["run:2*"])).toEqual(["c 2"]);

    expect(await read({ threadId: c.id }, ["run:1"])).toBe(0);
    expect(await read({ commentIds: [c.id] }, ["run:1"])).toBe(0);
    expect(await read({ threadId: b.id })).toBe(661);
    expect(await rows({ limit: 1, unread: true })).toEqual(["c 2", "a 2", "d 1"]);
    expect((await by(s, "ana").listNotificationThreads({ limit: 1 })).unreadCount).toBe(5);
  });

  it("orders unread threads by their newest notification, even if that is read, and however many they are", async () => {
    const [old, done] = [await mention("old"), await mention("done")];
    await many(520, { body: "many", mentions: ["ana"] });
    const reply = await add(s, { parentId: old.id });
    await runFeed(s, s.workspace);
    await read({ commentIds: [reply.id, done.id] });
    expect(await rows({ unread: true, limit: 200 })).toEqual(["old 1", ...Array(520).fill("many 1")]);
  });

  it("reads a thread up to what was seen, and says so only if something changed", async () => {
    const { id: threadId } = await mention("root");
    await mention("other");
    await runFeed(s, s.workspace);
    const { latestId: upTo } = (await allThreads())[1];
    await add(s, { parentId: threadId, body: "new" });
    await runFeed(s, s.workspace);

    for (const expected of [1, 0]) expect(await read({ threadId, upTo })).toBe(expected);
    expect(await read({ threadId: "nonsense" })).toBe(0);
    expect(await rows()).toEqual(["new 1", "other 1"]);
    const changes = await s.changes.read(s.workspace, 0, 99);
    expect(changes.filter(({ kind }) => kind === "inbox.changed")).toMatchObject([{ recipient: "ana" }]);
    for (const wrong of [
      { threadId, all: true },
      { ids: [], commentIds: [] },
      { commentIds: [], upTo },
    ]) {
      await expect(read(wrong)).rejects.toMatchObject({ code: "BAD_REQUEST" });
    }
  });

  it.each([
    ["keeps up", 2, true],
    ["lags", 2, false],
    ["lags behind many", 60, false],
  ])("reads what a reply answers, and nothing after it, when the feed %s", async (_name, replies, keepsUp) => {
    const { id: parentId } = await mention("root", { mentions: ["ana", "cy"] });
    await mention("elsewhere");
    const [edited] = await many(replies, { parentId });
    if (keepsUp) await runFeed(s, s.workspace);
    await add(s, { ...RUN_1, parentId, author: "ana" });
    await add(s, { parentId, body: "after" });
    await by(s, "bo").editComment({ id: edited.id, body: "edited", mentions: ["ana"] });

    expect(await rows()).toEqual(["edited 2", "elsewhere 1"]);
    expect((await by(s, "ana").listNotifications({ limit: 1 })).unreadCount).toBe(3);
    expect((await by(s, "cy").listNotifications({ limit: 1 })).unreadCount).toBe(replies + 3);
  });

  it.each([
    ["listNotifications", 1],
    ["listNotificationThreads", 60],
  ])("lets an agent's replies read only what %s had shown it by then", async (list, replies) => {
    const agent = as(s.context, { workspace: s.workspace, subject: "ana", agent: true });
    const { id: parentId } = await mention("root");
    await many(replies, { parentId });
    await runFeed(s, s.workspace);
    await agent[list]({ limit: 1 });
    await mention("meanwhile", { parentId });
    await runFeed(s, s.workspace);
    for (const body of ["On it", "Done"]) await agent.createComment({ ...RUN_1, parentId, body });
    await agent[list]({ limit: 1 });
    expect(await rows()).toEqual(["meanwhile 1"]);
    await agent.createComment({ ...RUN_1, parentId, body: "That too" });
    expect(await rows()).toEqual(["meanwhile 0"]);
  });
}
