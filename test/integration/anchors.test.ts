import { describe, expect, it } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { TRANSPORTS } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_WRITES_PER_MINUTE: "10000" });

const TEXT = { kind: "text", quote: "test *loss*\n rose", prefix: "fell, ", suffix: "", start: 17, id: "summary" };
const CELL = { kind: "element", id: "row-7" };
const PIN = { kind: "point", id: "row-7", x: 0, y: 0.25 };
const idsOf = (comments) => comments.map(({ id }) => id);

describe.each(TRANSPORTS)("anchors over %s", (_transport, connect) => {
  const team = useWorkspace(server, connect);

  it.each([TEXT, CELL, PIN, { kind: "element", id: "語".repeat(512) }])("keeps a $kind exactly", async (anchor) => {
    const { id } = await team.post({ anchor });
    expect((await team.ana.getComment({ id })).anchor).toEqual(anchor);
  });

  it.each([
    [{ kind: "text" }, "anchor.quote"],
    [{ kind: "text", quote: " \n" }, "anchor.quote"],
    [{ kind: "element" }, "anchor.id"],
    [{ ...CELL, quote: "a" }, "anchor.quote"],
    [{ kind: "point", id: "a", x: 0 }, "anchor.y"],
    [{ ...PIN, x: 120 }, "anchor.x"],
    [{ kind: "line" }, "anchor.kind"],
  ])("refuses %j, naming the field", (anchor, field) =>
    expect(team.post({ anchor })).rejects.toMatchObject({ code: "BAD_REQUEST", data: { field } }),
  );

  it("refuses one on a reply, and another under the same idempotency key", async () => {
    const { id } = await team.post({ anchor: PIN, idempotencyKey: "k" });
    expect(await team.post({ anchor: { y: 0.25, ...PIN }, idempotencyKey: "k" })).toMatchObject({ id });
    await expect(team.post({ anchor: CELL, idempotencyKey: "k" })).rejects.toMatchObject({ code: "CONFLICT" });
    await expect(team.post({ parentId: id, anchor: CELL })).rejects.toMatchObject({ data: { field: "anchor" } });
    const reply = await team.post({ parentId: id });
    await expect(team.bo.moveAnchor({ id: reply.id, anchor: CELL })).rejects.toMatchObject({ data: { rootId: id } });
  });

  // A small resource is read whole, and a large one by its indexes.
  it.each([0, 125])("filters threads, with their replies, among %i others", async (others) => {
    await Promise.all(Array.from({ length: others }, () => team.post()));
    const cell = await team.post({ anchor: CELL, metadata: { sheet: 1 } });
    const text = await team.post({ anchor: TEXT, metadata: { sheet: 2 } });
    const pin = await team.post({ anchor: PIN });
    const reply = await team.post({ parentId: cell.id });
    const marked = await team.post({ parentId: text.id, metadata: { sheet: 1 } });
    const again = await team.post({ anchor: CELL });
    await team.post({ ...RUN_2, anchor: CELL });
    await team.host.postActivity({ ...RUN_1, kind: "note", text: "Hello" });
    await team.bo.resolveThread({ id: pin.id });

    const listed = async (filter) => idsOf((await team.ana.listComments({ ...RUN_1, ...filter })).comments);
    expect(await listed({ anchorId: "row-7" })).toEqual(idsOf([cell, pin, reply, again]));
    expect(await listed({ anchorId: "row-8" })).toEqual([]);
    expect(await listed({ anchorId: "row-7", status: "resolved" })).toEqual([pin.id]);
    expect(await listed({ metadata: { sheet: 1 } })).toEqual(idsOf([cell, reply, marked]));
    const { nextCursor: cursor } = await team.ana.listComments({ ...RUN_1, anchorId: "row-7", limit: 2 });
    expect(await listed({ anchorId: "row-7", cursor })).toEqual(idsOf([reply, again]));

    const shown = async (filter) =>
      (await team.ana.getTimeline({ ...RUN_1, ...filter })).entries.map(({ comment, replies }) =>
        idsOf([comment, ...replies]),
      );
    expect(await shown({ anchorId: "row-7" })).toEqual([[cell.id, reply.id], [pin.id], [again.id]]);
    expect(await shown({ anchorId: "row-8" })).toEqual([]);
    expect(await shown({ anchorId: "row-7", status: "open", from: "end", limit: 1 })).toEqual([[again.id]]);
    expect(await shown({ metadata: { sheet: 2 } })).toEqual([[text.id, marked.id]]);

    const grouped = async (filter = {}) =>
      (await team.ana.listAnchors({ ...RUN_1, ...filter })).anchors.map(({ anchor, threads }) => [
        anchor,
        ...threads.map(({ comment, replyCount }) => [comment.id, replyCount]),
      ]);
    expect(await grouped()).toEqual([
      [CELL, [cell.id, 1], [again.id, 0]],
      [TEXT, [text.id, 1]],
    ]);
    expect(await grouped({ status: "resolved" })).toEqual([[PIN, [pin.id, 0]]]);

    await team.bo.moveAnchor({ id: cell.id, anchor: TEXT });
    expect(await listed({ anchorId: "row-7" })).toEqual(idsOf([pin, again]));
    expect(await shown({ anchorId: "row-7" })).toEqual([[pin.id], [again.id]]);
  });

  it("lets only the author or an admin move one, which is no edit", async () => {
    const { id } = await team.post();
    await expect(team.ana.moveAnchor({ id, anchor: CELL })).rejects.toMatchObject({ code: "FORBIDDEN" });
    for (const mover of [team.bo, team.host]) {
      expect(await mover.moveAnchor({ id, anchor: CELL })).toMatchObject({ anchor: CELL, version: 1 });
    }
    expect((await team.host.listChanges({ kind: ["comment.moved"] })).changes).toMatchObject([{ actor: "bo" }]);
    expect(await team.bo.editComment({ id, body: "Edited" })).toMatchObject({ anchor: CELL });
    await expect(team.ana.removeAnchor({ id })).rejects.toMatchObject({ code: "FORBIDDEN" });
    expect(await team.bo.removeAnchor({ id })).not.toHaveProperty("anchor");
  });

  it("shows the quote in notifications and search, for replies too, until it moves or is erased", async () => {
    const { id } = await team.post({ anchor: TEXT, mentions: ["ana"] });
    await (await team.as({ sub: "cy" })).createComment({ ...RUN_1, parentId: id, body: "Hello again" });
    const quotes = async () => (await team.ana.listNotifications()).notifications.map(({ quote }) => quote);
    await expect.poll(quotes).toEqual(["test *loss* rose", "test *loss* rose"]);
    expect((await team.ana.searchComments({ q: "hello" })).comments.map(({ quote }) => quote)).toEqual([
      TEXT.quote,
      TEXT.quote,
    ]);
    expect((await team.ana.searchComments({ q: "rose" })).comments).toMatchObject([{ id, snippet: { ranges: [{}] } }]);

    await team.bo.moveAnchor({ id, anchor: { kind: "text", quote: "elsewhere" } });
    expect(await quotes()).toEqual(["elsewhere", "elsewhere"]);
    expect((await team.ana.searchComments({ q: "rose" })).comments).toEqual([]);
    await team.host.eraseMember({ subject: "bo" });
    expect(await quotes()).toEqual([undefined]);
    expect((await team.ana.searchComments({ q: "elsewhere" })).comments).toEqual([]);
  });
});
