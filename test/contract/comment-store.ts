import { randomUUID } from "node:crypto";
import { badRequest, EditPolicy, queryTerms, ReactionPolicy, ResolutionPolicy } from "@threadline/domain";
import { expect, it } from "vitest";
import { aComment, BY_BO, newWorkspace, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

export function commentStoreContract(s: Subject) {
  const list = (query = {}) => s.comments.list(s.workspace, { ...RUN_1, limit: 100, ...query });

  const idsOf = ({ items }: { items: { id: string }[] }) => items.map(({ id }) => id);

  it("gives back exactly what it was given", async () => {
    const comment = aComment(s.workspace, {
      resourceId: Array.from({ length: 512 }, (_, index) => String.fromCodePoint(0x20000 + index * 37)).join(""),
      author: "auth0|42",
      agent: true,
      body: `'"\\u0000 {a,b} \r\n\t 请看 😀`,
      mentions: ["ana", 'NULL,"x"'],
      metadata: { cell: "B2", line: 1.5, exact: false },
      createdAt: "2030-01-01T12:00:00.120Z",
    });
    expect(await s.comments.add(comment)).toEqual(comment);
    expect(await s.comments.get(s.workspace, comment.id)).toEqual(comment);
    expect(await list({ resourceId: comment.resourceId })).toEqual({ items: [comment] });
  });

  it("keeps workspaces and resources apart", async () => {
    const comment = await add(s);
    await add(s, RUN_2);
    await add(s, { resourceType: "view" });
    const other = newWorkspace();
    await s.comments.add({ ...comment, tenant: other, body: "Same id, other tenant" });

    expect(await s.comments.get(newWorkspace(), comment.id)).toBeUndefined();
    expect(await s.comments.remove(other, comment.id, BY_BO)).toBe(true);
    expect((await list()).items).toEqual([comment]);
  });

  it.each(["", "nonsense", randomUUID()])("finds and removes nothing for the id %j", async (id) => {
    expect(await s.comments.get(s.workspace, id)).toBeUndefined();
    expect(await s.comments.remove(s.workspace, id, BY_BO)).toBe(false);
  });

  it("lists oldest first", async () => {
    const added = [];
    for (const seconds of [0, 1, 10]) added.push(await add(s, { createdAt: secondsAfterNoon(seconds) }));
    expect(await list({ limit: 3 })).toEqual({ items: added });
  });

  it("pages through comments of one instant, across a delete, with none skipped or repeated", async () => {
    const added = [];
    for (let count = 0; count < 7; count++) added.push(await add(s));
    const first = await list({ limit: 3 });
    await s.comments.remove(s.workspace, added[2].id, BY_BO);
    const second = await list({ limit: 3, cursor: first.nextCursor });
    const third = await list({ limit: 3, cursor: second.nextCursor });

    expect([...first.items, ...second.items, ...third.items]).toEqual(added);
    expect(third.nextCursor).toBeUndefined();
  });

  it("never dates a comment before an earlier one on its resource, even a deleted one", async () => {
    const later = secondsAfterNoon(60);
    const [first, second] = await Promise.all([add(s, { createdAt: later }), add(s)]);
    expect(second).toMatchObject({ createdAt: later, updatedAt: later });
    for (const { id } of [first, second]) await s.comments.remove(s.workspace, id, BY_BO);
    expect((await add(s)).createdAt).toBe(later);
    expect((await add(s, RUN_2)).createdAt).toBe(secondsAfterNoon(0));
  });

  it("filters by the status of the thread, late replies too", async () => {
    const [open, settled] = [await add(s), await add(s)];
    const early = await add(s, { parentId: settled.id });
    await s.comments.update(s.workspace, settled.id, (comment) => ResolutionPolicy.resolve(comment, BY_BO));
    const late = await add(s, { parentId: settled.id });
    expect(idsOf(await list({ status: "resolved" }))).toEqual([settled.id, early.id, late.id]);
    expect(idsOf(await list({ status: "open" }))).toEqual([open.id]);
  });

  it("filters by metadata, telling a number from its text", async () => {
    const anchored = await add(s, { metadata: { file: "a.ts", line: 3 } });
    for (const metadata of [{ file: "a.ts", line: "3" }, { line: 3 }, undefined]) await add(s, { metadata });
    expect((await list({ metadata: { line: 3, file: "a.ts" } })).items).toEqual([anchored]);
    expect((await list({ metadata: {} })).items).toHaveLength(4);
  });

  it("applies concurrent rules one after another, and a refusal stops only its own", async () => {
    const { id } = await add(s);
    const react = (actor: string) =>
      s.comments.update(s.workspace, id, (comment) => {
        if (actor === "bad") throw badRequest("No.");
        return ReactionPolicy.add(comment, "👍", { ...BY_BO, actor });
      });
    const outcomes = await Promise.allSettled(["ana", "bad", "cy", "ana"].map(react));
    expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled", "fulfilled"]);
    expect((await s.comments.get(s.workspace, id))?.reactions).toEqual([{ emoji: "👍", subjects: ["ana", "cy"] }]);
    expect(await s.changes.read(s.workspace, 1, 10)).toHaveLength(2);
  });

  it("keeps replaced text as revisions until they are purged", async () => {
    const comment = await add(s, { body: "v1" });
    for (const version of [2, 3]) {
      const edit = { body: `v${version}`, mentionsInText: [] };
      await s.comments.update(s.workspace, comment.id, (now) => EditPolicy.apply(now, edit, secondsAfterNoon(version)));
    }
    const revisions = (cursor?: string) => s.comments.listRevisions(s.workspace, comment.id, { limit: 1, cursor });
    const first = await revisions();
    expect(first.items).toEqual([{ version: 1, body: "v1", createdAt: comment.createdAt }]);
    expect(await revisions(first.nextCursor)).toEqual({
      items: [{ version: 2, body: "v2", createdAt: secondsAfterNoon(2) }],
    });

    await s.comments.purgeRevisions(comment, BY_BO);
    expect(await revisions()).toEqual({ items: [] });
  });

  it("searches whole words, without regard to case, accents or spaces between them", async () => {
    const bodies = [
      "Le **CAFÉ** est prêt",
      "cafeteria",
      "请看这个数据集",
      "デプロイが失敗しました",
      "x".repeat(10_000),
    ];
    for (const body of bodies) await add(s, { body });
    await add({ ...s, workspace: newWorkspace() }, { body: "cafe" });
    const find = async (q: string) =>
      (await s.comments.search(s.workspace, { terms: queryTerms(q), limit: 10 })).items.map(({ body }) => body);

    expect(await find("pret cafe")).toEqual([bodies[0]]);
    expect(await find("cafe missing")).toEqual([]);
    for (const q of ["数据", "数据集", "看"]) expect(await find(q)).toEqual([bodies[2]]);
    expect(await find("据数")).toEqual([]);
    for (const q of ["ﾃﾞﾌﾟﾛｲ", "失敗"]) expect(await find(q)).toEqual([bodies[3]]);
    expect(await find(bodies[4])).toEqual([bodies[4]]);
  });

  it("refuses a cursor that it did not give out", async () => {
    await expect(list({ cursor: "nonsense" })).rejects.toMatchObject({ code: "BAD_REQUEST" });
  });

  it("removes a thread with its root, and a reply alone", async () => {
    const [root, otherRoot] = [await add(s), await add(s)];
    const reply = await add(s, { parentId: root.id });
    const otherReply = await add(s, { parentId: otherRoot.id });
    await s.comments.remove(s.workspace, root.id, BY_BO);
    await s.comments.remove(s.workspace, otherReply.id, BY_BO);

    expect((await list()).items).toEqual([otherRoot]);
    expect(await s.comments.get(s.workspace, reply.id)).toBeUndefined();
  });

  it("refuses each unattached reply of a batch, and stores the rest", async () => {
    const root = await add(s);
    const reply = await add(s, { parentId: root.id });
    const foreign = await add({ ...s, workspace: newWorkspace() });
    const outcomes = await Promise.all([
      add(s, { parentId: randomUUID() }),
      add(s, { parentId: root.id, body: "Good" }),
      add(s, { parentId: reply.id }),
      add(s, { parentId: root.id, ...RUN_2 }),
      add(s, { parentId: foreign.id }),
    ]);
    expect(outcomes.map((comment) => comment?.body)).toEqual([undefined, "Good", undefined, undefined, undefined]);
    expect((await list()).items).toHaveLength(3);
  });

  it("lets an author use a key once, and keeps the receipt after the comment", async () => {
    const idempotency = { subject: "bo", key: "k", fingerprint: "f" };
    const tries = Array.from({ length: 10 }, () => s.comments.add(aComment(s.workspace), idempotency));
    const stored = (await Promise.all(tries)).filter((comment) => comment !== undefined);
    expect(stored).toHaveLength(1);

    await s.comments.remove(s.workspace, stored[0].id, BY_BO);
    expect(await s.receipts.find(s.workspace, "bo", "k")).toEqual({ id: stored[0].id, fingerprint: "f" });
    expect(await s.receipts.find(s.workspace, "ana", "k")).toBeUndefined();
    expect(await s.receipts.find(newWorkspace(), "bo", "k")).toBeUndefined();
    expect(
      await s.comments.add(aComment(s.workspace, { author: "ana" }), { ...idempotency, subject: "ana" }),
    ).toBeDefined();
  });

  it("does not use up a key on a refused reply", async () => {
    await s.comments.add(aComment(s.workspace, { parentId: randomUUID() }), {
      subject: "bo",
      key: "k",
      fingerprint: "f",
    });
    expect(await s.receipts.find(s.workspace, "bo", "k")).toBeUndefined();
  });
}
