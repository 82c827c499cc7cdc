import { describe, expect, it } from "vitest";
import { exportOf, importInto, jsonLines, recordsIn } from "../support/files.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { type Api, overHttp, TRANSPORTS } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();

// In falling order, so that a list sorted by name differs from one sorted by time.
const FANS = Array.from({ length: 24 }, (_, n) => `fan-${99 - n}`);
const FIRST_20 = FANS.slice(0, 20);
const emoji = "👍";

const shown = (count: number, ...late: string[]) => [{ emoji, count, subjects: [...FIRST_20, ...late] }];

async function react(workspace: string, id: string, subjects: string[]) {
  for (const sub of subjects) await (await overHttp(server.url, { workspace, sub })).addReaction({ id, emoji });
}

async function everybody(api: Api, id: string, limit = 7) {
  const subjects: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.listReactions({ id, emoji, limit, cursor });
    subjects.push(...page.subjects);
    cursor = page.nextCursor;
  } while (cursor);
  return subjects;
}

describe.each(TRANSPORTS)("over %s, a reaction of more than 20 people", (_name, connect) => {
  const t = useWorkspace(server, connect);

  it("lists a late reactor to themselves, and to nobody else, in every read", async () => {
    const { id } = await t.post();
    const reply = await t.post({ parentId: id });
    for (const each of [id, reply.id]) await react(t.workspace, each, [...FANS, "bo"]);

    async function everyRead(api: Api) {
      const [thread] = (await api.getTimeline(RUN_1)).entries;
      const [focused] = (await api.getTimeline({ ...RUN_1, around: reply.id })).entries;
      const threads = [thread, focused, await api.listReplies({ id })];
      return [
        await api.getComment({ id }),
        ...(await api.listComments(RUN_1)).comments,
        ...(await api.listComments({ ...RUN_1, limit: 1 })).comments,
        ...(await api.searchComments({ q: "hello" })).comments,
        ...threads.flatMap(({ comment, replies }) => [comment, ...replies]),
      ].map(({ reactions }) => reactions);
    }
    // Twice, because the second list of each comes from the cache.
    for (const _ of [1, 2]) {
      expect(await everyRead(t.bo)).toEqual(Array(12).fill(shown(25, "bo")));
      expect(await everyRead(t.ana)).toEqual(Array(12).fill(shown(25)));
    }
    expect(await everyRead(await t.as({ sub: FANS[0] }))).toEqual(Array(12).fill(shown(25)));
  });

  it("lists them in the answer to every write, and stores the list without them", async () => {
    const { id } = await t.post({ idempotencyKey: "k" });
    await react(t.workspace, id, FANS);
    const answers = [
      await t.bo.addReaction({ id, emoji }),
      await t.bo.addReaction({ id, emoji }),
      await t.bo.removeReaction({ id, emoji: "🎉" }),
      await t.post({ idempotencyKey: "k" }),
      await t.bo.editComment({ id, body: "Changed" }),
      await t.bo.editComment({ id, body: "Changed" }),
      await t.bo.editComment({ id, body: "Stale", version: 1 }).catch(({ data }) => data.comment),
      await t.bo.resolveThread({ id }),
      await t.bo.reopenThread({ id }),
    ];
    expect(answers.map(({ reactions }) => reactions)).toEqual(Array(9).fill(shown(25, "bo")));
    expect((await t.ana.getComment({ id })).reactions).toEqual(shown(25));
  });

  it("gives everybody a page at a time, earliest first, with their profiles", async () => {
    const { id } = await t.post();
    await react(t.workspace, id, FANS);
    await t.host.syncMembers({ members: [{ subject: FANS[0], name: "First" }] });
    await t.bo.addReaction({ id, emoji: "❤️" });
    expect(await everybody(t.ana, id)).toEqual(FANS);
    expect((await t.ana.listReactions({ id, emoji, limit: 1 })).members).toEqual([{ subject: FANS[0], name: "First" }]);
    expect((await t.ana.listReactions({ id, emoji: "\u2764" })).subjects).toEqual(["bo"]);
    expect(await t.ana.listReactions({ id, emoji: "🎉" })).toEqual({ subjects: [], members: [] });
  });
});

describe("a reaction of more than 20 people", () => {
  const t = useWorkspace(server);

  async function popularComment() {
    const { id } = await t.post();
    await react(t.workspace, id, FANS);
    return id;
  }
  const listed = async (api: Api) => (await api.listComments(RUN_1)).comments[0].reactions;

  it("keeps a late reactor's cached list up to date", async () => {
    const id = await popularComment();
    expect(await listed(t.bo)).toEqual(shown(24));
    await t.bo.addReaction({ id, emoji });
    expect(await listed(t.bo)).toEqual(shown(25, "bo"));
    await t.bo.removeReaction({ id, emoji });
    expect(await listed(t.bo)).toEqual(shown(24));
  });

  it("counts rightly when many come and go at once", async () => {
    const id = await popularComment();
    const [leaving, coming] = [FANS.slice(0, 10), FANS.map((fan) => `new-${fan}`)];
    const click = async (sub: string, name: keyof Api) => (await t.as({ sub }))[name]({ id, emoji });
    await Promise.all([
      ...[...leaving, ...leaving].map((sub) => click(sub, "removeReaction")),
      ...[...coming, ...coming].map((sub) => click(sub, "addReaction")),
    ]);
    const all = await everybody(t.ana, id);
    expect(all.toSorted()).toEqual([...FANS.slice(10), ...coming].sort());
    expect(await listed(t.ana)).toEqual([{ emoji, count: 38, subjects: all.slice(0, 20) }]);
  });

  it("loses those who are erased, listed or not, and the next moves up", async () => {
    const id = await popularComment();
    const erased = [FANS[3], FANS[20], FANS[23]];
    await Promise.all(erased.map((subject) => t.host.eraseMember({ subject })));
    const left = FANS.filter((fan) => !erased.includes(fan));
    expect(await listed(t.ana)).toEqual([{ emoji, count: 21, subjects: left.slice(0, 20) }]);
    expect(await everybody(t.ana, id)).toEqual(left);
    expect(await exportOf(server.url, t.workspace)).not.toMatch(new RegExp(erased.join("|")));
  });

  it("goes with the text of an erased author", async () => {
    const id = await popularComment();
    await t.ana.createComment({ ...RUN_1, parentId: id, body: "A reply" });
    await t.host.eraseMember({ subject: "bo" });
    expect(await listed(t.ana)).toEqual([]);
    expect(await everybody(t.ana, id)).toEqual([]);
  });

  it("is in the export of a late reactor", async () => {
    const commentId = await popularComment();
    const records = recordsIn(await exportOf(server.url, t.workspace, `/members/${FANS[23]}/export`));
    expect(records.filter(({ type }) => type === "reaction")).toEqual([
      { type: "reaction", commentId, emoji, subject: FANS[23] },
    ]);
  });

  describe("is imported whole, and in order,", () => {
    async function expectImported(id: string, files: string[], expected = FANS, workspace = newWorkspace()) {
      for (const file of files) await importInto(server.url, workspace, file);
      const ana = await overHttp(server.url, { workspace, sub: "ana" });
      expect(await listed(ana)).toEqual([{ emoji, count: expected.length, subjects: expected.slice(0, 20) }]);
      expect(await everybody(ana, id, 1)).toEqual(expected);
    }

    it("however often", async () => {
      const id = await popularComment();
      const file = await exportOf(server.url, t.workspace);
      await expectImported(id, [file, file]);
    });

    it("from version 1, which has everybody on the comment's line", async () => {
      const id = await popularComment();
      const comment = recordsIn(await exportOf(server.url, t.workspace)).find(({ type }) => type === "comment");
      await expectImported(id, [jsonLines([{ ...comment, reactions: [{ emoji, subjects: FANS }] }])]);
    });

    it("but for those who were erased there", async () => {
      const id = await popularComment();
      const workspace = newWorkspace();
      const host = await overHttp(server.url, { workspace, sub: "host", roles: ["service"] });
      for (const subject of [FANS[0], FANS[23]]) await host.eraseMember({ subject });
      await expectImported(id, [await exportOf(server.url, t.workspace)], FANS.slice(1, 23), workspace);
    });

    it("when an import that was cut short is repeated", async () => {
      const id = await popularComment();
      const file = await exportOf(server.url, t.workspace);
      await expectImported(id, [file.slice(0, file.indexOf('{"type":"reaction"')), file]);
    });
  });
});
