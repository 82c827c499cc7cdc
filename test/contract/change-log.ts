import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { NOON, newWorkspace, RUN_1, secondsAfterNoon } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

export function changeLogContract(s: Subject) {
  it("has an entry, without text, for each comment created and deleted", async () => {
    const root = await add(s, { mentions: ["ana"] });
    const reply = await add(s, { parentId: root.id, author: "ana" });
    const deletion = { actor: "cy", at: secondsAfterNoon(5) };
    await s.comments.remove(s.workspace, root.id, deletion);

    const ofReply = { ...RUN_1, commentId: reply.id, parentId: root.id };
    expect(await s.changes.read(s.workspace, 0, 10)).toEqual([
      { seq: 1, kind: "comment.created", actor: "bo", at: NOON, ...RUN_1, commentId: root.id, mentioned: ["ana"] },
      { seq: 2, kind: "comment.created", actor: "ana", at: NOON, ...ofReply },
      { seq: 3, kind: "comment.deleted", ...deletion, ...ofReply },
      { seq: 4, kind: "comment.deleted", ...deletion, ...RUN_1, commentId: root.id },
    ]);
  });

  it("leaves no gap for a write that was refused", async () => {
    await Promise.all([add(s), add(s, { parentId: randomUUID() }), add(s)]);
    await s.comments.remove(s.workspace, randomUUID(), { actor: "bo", at: NOON });
    await add(s);
    expect((await s.changes.read(s.workspace, 0, 10)).map((change) => change.seq)).toEqual([1, 2, 3]);
  });

  it("reads a stretch of one workspace", async () => {
    for (let count = 0; count < 5; count++) await add(s);
    expect((await s.changes.read(s.workspace, 2, 2)).map((change) => change.seq)).toEqual([3, 4]);
    expect(await s.changes.read(newWorkspace(), 0, 10)).toEqual([]);
    expect(await Promise.all([s.workspace, newWorkspace()].map(s.changes.head))).toEqual([5, 0]);
  });
}
