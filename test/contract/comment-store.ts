import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { aComment, BY_BO, newWorkspace, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

export function commentStoreContract(s: Subject) {
  const list = (query = {}) => s.comments.list(s.workspace, { ...RUN_1, limit: 100, ...query });

  it("gives back exactly what it was given", async () => {
    const comment = aComment(s.workspace, {
      resourceId: Array.from({ length: 512 }, (_, index) => String.fromCodePoint(0x20000 + index * 37)).join(""),
      author: "auth0|42",
      agent: true,
      body: `'"\\u0000 {a,b} \r\n\t 请看 😀`,
      mentions: ["ana", 'NULL,"x"'],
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
    const idempotency = { key: "k", fingerprint: "f" };
    const tries = Array.from({ length: 10 }, () => s.comments.add(aComment(s.workspace), idempotency));
    const stored = (await Promise.all(tries)).filter((comment) => comment !== undefined);
    expect(stored).toHaveLength(1);

    await s.comments.remove(s.workspace, stored[0].id, BY_BO);
    expect(await s.comments.findReceipt(s.workspace, "bo", "k")).toEqual({ commentId: stored[0].id, fingerprint: "f" });
    expect(await s.comments.findReceipt(s.workspace, "ana", "k")).toBeUndefined();
    expect(await s.comments.findReceipt(newWorkspace(), "bo", "k")).toBeUndefined();
    expect(await s.comments.add(aComment(s.workspace, { author: "ana" }), idempotency)).toBeDefined();
  });

  it("does not use up a key on a refused reply", async () => {
    await s.comments.add(aComment(s.workspace, { parentId: randomUUID() }), { key: "k", fingerprint: "f" });
    expect(await s.comments.findReceipt(s.workspace, "bo", "k")).toBeUndefined();
  });
}
