import { randomUUID } from "node:crypto";
import {
  type AnyTable,
  type BulkStep,
  type Commit,
  comments,
  type RowStep,
  readers,
  replyCounts,
  resourceKeyOf,
  revisions,
} from "@threadline/application";
import { expect, it } from "vitest";
import { commentRow, commitFor, step } from "../support/commits.ts";
import { NOON, newWorkspace, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import type { Subject } from "./subject.ts";

const resourceKey = resourceKeyOf(RUN_1);
const reader = (subject: string, fields = {}) => ({ resourceKey, subject, authored: 0, read: 0, ...fields });
const revision = (commentId: string, version = 1) => ({ commentId, version, body: "Old", createdAt: NOON });

/** What a commit does to rows. An adapter may store a commit differently under the lock, so `store` says how. */
export function tableRowsContract(s: Subject, store: (commit: Commit) => Promise<boolean>) {
  async function commit(rowSteps: RowStep[], bulkSteps: BulkStep[] = [], workspace = s.workspace) {
    expect(await store(await commitFor(s.tables, workspace, { rowSteps, bulkSteps }))).toBe(true);
  }
  const all = (table: AnyTable, workspace = s.workspace) => s.tables.find(workspace, table, {}, { orderBy: table.key });
  // An adapter may reach a workspace's comments through its resources, which have no rows here.
  const allComments = () => s.tables.find(s.workspace, comments, { resourceKey });

  it("inserts a key once, and stores nothing of a commit that takes it again", async () => {
    await commit([step("insert", readers, reader("ana"))]);
    const again = [step("put", readers, reader("bo")), step("insert", readers, reader("ana", { read: 1 }))];
    const refused = await commitFor(s.tables, s.workspace, { rowSteps: again });

    await expect(store(refused)).rejects.toThrow(/key/);
    expect(await all(readers)).toEqual([reader("ana")]);
    expect((await s.tables.load(s.workspace, [])).counter?.version).toBe(refused.version);
  });

  it("puts a whole row in place of the one with its key", async () => {
    const plain = commentRow(s.workspace);
    const reactions = [{ emoji: "👍", count: 1, subjects: ["cy"] }];
    const rich = { ...plain, body: "Edited", version: 2, mentions: ["ana"], metadata: { line: 1 }, reactions };
    for (const row of [plain, rich, { ...rich, metadata: { cell: "B2" } }, plain]) {
      await commit([step("put", comments, row)]);
      expect(await allComments()).toEqual([row]);
      expect((await s.tables.load(s.workspace, [comments.byKey(row)])).rows).toEqual([[row]]);
    }
  });

  it("adds counts to a row and leaves its other fields, or inserts it", async () => {
    const marker = { markerAt: NOON, markerSeq: 7 };
    await commit([step("put", readers, reader("ana", { authored: 2, read: 5, ...marker }))]);
    await commit([step("add", readers, reader("ana", { authored: 1, read: -2 }), reader("bo", { authored: 1 }))]);
    expect(await all(readers)).toEqual([
      reader("ana", { authored: 3, read: 3, ...marker }),
      reader("bo", { authored: 1 }),
    ]);
  });

  it("deletes by the whole key, and takes no offence at one that is not there", async () => {
    const elsewhere = reader("ana", { resourceKey: resourceKeyOf(RUN_2) });
    await commit([step("insert", readers, reader("ana"), elsewhere)]);
    await commit([step("delete", readers, { resourceKey, subject: "ana" }, { resourceKey, subject: "nobody" })]);
    expect(await all(readers)).toEqual([elsewhere]);
  });

  it("leaves another workspace's rows of the same keys alone", async () => {
    const neighbour = newWorkspace();
    const rows = ["a", "b", "c", "d", "e"].map((subject) => reader(subject));
    for (const workspace of [neighbour, s.workspace]) await commit([step("insert", readers, ...rows)], [], workspace);
    const changed = (subject: string) => reader(subject, { read: 1 });
    await commit([
      step("put", readers, changed("a")),
      step("add", readers, changed("b")),
      step("delete", readers, rows[2]),
    ]);
    await commit(
      [],
      [
        { table: readers, where: { subject: "d" }, set: { read: 1 } },
        { table: readers, where: { subject: "e" } },
      ],
    );

    expect(await all(readers)).toEqual(["a", "b", "d"].map(changed));
    expect(await all(readers, neighbour)).toEqual(rows);
  });

  it("takes a row along with its parent in any order, and refuses one without", async () => {
    const root = commentRow(s.workspace);
    const reply = commentRow(s.workspace, { parentId: root.id, seq: 2 });
    await commit([step("add", replyCounts, { rootId: root.id, replies: 1 }), step("insert", comments, reply, root)]);

    await expect(commit([step("insert", revisions, revision(randomUUID()))])).rejects.toThrow(/parent|foreign key/);
    const foreign = commit([step("insert", revisions, revision(root.id))], [], newWorkspace());
    await expect(foreign).rejects.toThrow(/parent|foreign key/);
    expect(await all(replyCounts)).toEqual([{ rootId: root.id, replies: 1 }]);
  });

  it("deletes a row's children and their children with it", async () => {
    const [root, kept] = [commentRow(s.workspace), commentRow(s.workspace, { seq: 2 })];
    const reply = commentRow(s.workspace, { parentId: root.id, seq: 3 });
    await commit([
      step("insert", comments, root, kept, reply),
      step("insert", revisions, ...[root, kept, reply].map(({ id }) => revision(id))),
      step("insert", replyCounts, { rootId: root.id, replies: 1 }),
    ]);
    await commit([], [{ table: comments, where: { id: root.id } }]);
    expect([await allComments(), await all(revisions), await all(replyCounts)]).toEqual([
      [kept],
      [revision(kept.id)],
      [],
    ]);
  });

  it("applies bulk steps in their order, and before any row", async () => {
    await commit([step("insert", readers, reader("ana"), reader("bo"))]);
    await commit(
      [step("insert", readers, reader("ana", { read: 1 }))],
      [
        { table: readers, where: { subject: "ana" }, set: { read: 1 } },
        { table: readers, where: { read: 1 } },
      ],
    );
    expect(await all(readers)).toEqual([reader("ana", { read: 1 }), reader("bo")]);
  });

  it("refuses an undefined condition, which would widen a delete", async () => {
    await commit([step("insert", readers, reader("ana"))]);
    await expect(commit([], [{ table: readers, where: { subject: undefined } }])).rejects.toThrow("undefined");
    expect(await all(readers)).toHaveLength(1);
  });

  it("moves the version and the head, and appends the changes", async () => {
    const head = { seq: 1, tag: 77 };
    const changes = [
      { kind: "member.updated", at: secondsAfterNoon(1), member: "ana", ...head, previousTag: 0 } as const,
    ];
    const first = await commitFor(s.tables, s.workspace, { head, changes });
    await store(first);
    expect((await s.tables.load(s.workspace, [])).counter).toEqual({
      version: first.version + 1,
      head,
      isDeleted: false,
    });
    expect(await s.changes.read(s.workspace, 0, 9)).toEqual(changes);
  });

  it.each([
    ["rows", []],
    ["a bulk step", [{ table: readers, where: {} }]],
  ])("stores nothing of a commit with %s on a stale version", async (_what, bulkSteps) => {
    const head = { seq: 1, tag: 77 };
    await commit([step("insert", readers, reader("ana"))]);
    const stale = await commitFor(s.tables, s.workspace, {
      head,
      bulkSteps,
      rowSteps: [step("put", readers, reader("cy")), step("delete", readers, reader("ana"))],
      changes: [{ kind: "member.updated", at: NOON, member: "cy", ...head, previousTag: 0 }],
    });
    await commit([step("insert", readers, reader("bo"))]);

    expect(await store(stale)).toBe(false);
    expect(await all(readers)).toEqual([reader("ana"), reader("bo")]);
    expect([await s.changes.read(s.workspace, 0, 9), (await s.changes.head(s.workspace)).seq]).toEqual([[], 0]);
  });
}
