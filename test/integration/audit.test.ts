import { NOBODY } from "@threadline/domain";
import { describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, poolFor, tablesNaming } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { serverOver } from "../support/post.ts";
import { serverWith } from "../support/server.ts";
import { as } from "../support/use-cases.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_CHANGE_RETENTION_DAYS: "90" });
const t = useWorkspace(server);
const kind = ["comment.deleted"];

it("lists who deleted whose comment, a page at a time", async () => {
  const root = await t.post();
  await t.ana.createComment({ ...RUN_1, parentId: root.id, body: "Reply" });
  await t.host.deleteComment({ id: root.id });
  await t.post();

  const first = await t.host.listChanges({ kind, limit: 1 });
  expect(first).toMatchObject({ changes: [{ actor: "host", author: "ana" }], hasMore: true });
  const rest = await t.host.listChanges({ kind, after: first.nextCursor });
  expect(rest).toMatchObject({ changes: [{ actor: "host", author: "bo" }], hasMore: false });
  const later = await t.host.listChanges({ kind: [...kind, "comment.created"], after: rest.nextCursor });
  expect(later.changes).toEqual([]);
  expect((await (await t.as({ resources: ["run:2"] })).listChanges({ kind })).changes).toEqual([]);
});

it("does not show by a filter's cursor where hidden changes are, or of what kind", async () => {
  await t.host.deleteComment({ id: (await t.post()).id });
  const outsider = await t.as({ resources: ["run:2"] });
  const own = await outsider.createComment({ ...RUN_1, resourceId: "2", body: "Mine" });
  await outsider.deleteComment({ id: own.id });

  expect((await outsider.listChanges({ kind, limit: 1 })).changes).toMatchObject([{ commentId: own.id }]);
  const both = [...kind, "comment.created"];
  const first = await outsider.listChanges({ kind: both, limit: 1 });
  expect(first).toMatchObject({ changes: [{ kind: "comment.created" }], hasMore: true });
  expect((await outsider.listChanges({ kind: both, after: first.nextCursor })).changes).toMatchObject([
    { kind: kind[0] },
  ]);
  const stranger = await t.as({ resources: ["run:3"] });
  expect(await stranger.listChanges({ kind, limit: 1 })).toMatchObject({ changes: [], hasMore: false });
});

it("refuses a misspelt kind, and says reset to a filter's bad cursor", async () => {
  await expect(t.host.listChanges({ kind: ["comment.delete"] })).rejects.toMatchObject({ code: "BAD_REQUEST" });
  const after = Buffer.from("[99]").toString("base64url");
  await expect(t.host.listChanges({ kind, after })).rejects.toMatchObject({ data: { reset: true } });
});

describe.skipIf(!hasPostgres)("on PostgreSQL", () => {
  const pool = () => poolFor(server.env.DATABASE_URL);

  async function appendMany(count: number) {
    const { write } = serverOver(persistenceOn(pool()).stores);
    await write({ workspace: t.workspace }, {}, (_found, tx) => {
      for (let n = 0; n < count; n++) tx.append({ kind: "erasure.finished", at: tx.now });
    });
  }

  it("searches a long log a part at a time, and erases an author from all of it", async () => {
    const zed = await t.as({ sub: "zed" });
    const deleteOne = async () => t.host.deleteComment({ id: (await zed.createComment({ ...RUN_1, body: "Hi" })).id });
    await deleteOne();
    await appendMany(20_000);
    await deleteOne();
    await t.host.eraseMember({ subject: "zed" });

    const pages = [await t.host.listChanges({ kind })];
    while (pages.at(-1).hasMore) pages.push(await t.host.listChanges({ kind, after: pages.at(-1).nextCursor }));
    expect(pages.map(({ changes }) => changes.map(({ author }) => author))).toEqual([[NOBODY], [], [NOBODY]]);
    expect(await tablesNaming(pool(), "zed")).toEqual([]);
  });

  it("does not name the author in an erasure's own deletions, even before it cleans the log", async () => {
    await t.post();
    const { stores } = persistenceOn(pool());
    const context = serverOver({ ...stores, changes: { ...stores.changes, replaceSubject: async () => {} } });
    await as(context, { workspace: t.workspace, subject: "host" }).eraseMember({ subject: "bo" });
    expect((await t.host.listChanges({ kind })).changes).toMatchObject([{ author: NOBODY }]);
  });

  it("keeps changes for as long as the setting says", async () => {
    const [, kept] = await t.postMany(2);
    const database = pool();
    await database.query(
      `update threadline.changes set at = now() - case when comment_id = $2 then interval '89 days' else '91 days' end
       where workspace = $1`,
      [t.workspace, kept.id],
    );
    const behind = "select from threadline.consumer_cursors where workspace = $1 and due_at is not null";
    await expect.poll(async () => (await database.query(behind, [t.workspace])).rowCount).toBe(0);
    // A server prunes when it starts.
    await serverWith(server.env);
    await expect.poll(async () => (await t.host.listChanges()).changes).toMatchObject([{ commentId: kept.id }]);
  });
});
