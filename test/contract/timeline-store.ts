import { comments, type Placed, positionOf } from "@threadline/application";
import { expect, it } from "vitest";
import { NOON, newWorkspace, RUN_1, secondsAfterNoon } from "../support/fixtures.ts";
import { add, by, type Subject } from "./subject.ts";

const itemsOf = <Item>(placed: Placed<Item>[]) => placed.map(({ item }) => item);

export function timelineStoreContract(s: Subject) {
  const activity = { ...RUN_1, kind: "published", text: "version 3 published" };
  const scan = async (workspace: string) =>
    itemsOf(await (await s.timelines.open(workspace, RUN_1, 1)).activities({ direction: "forward", limit: 10 }));

  it("orders activities by their own time, and takes a key once", async () => {
    const { postActivity } = by(s, "host");
    const keyed = { ...activity, occurredAt: secondsAfterNoon(5), idempotencyKey: "k" };
    const later = await postActivity(keyed);
    expect(later).toEqual({ ...activity, id: later.id, tenant: s.workspace, occurredAt: secondsAfterNoon(5) });
    expect(await postActivity(keyed)).toEqual(later);
    await expect(postActivity({ ...keyed, occurredAt: NOON })).rejects.toMatchObject({ code: "CONFLICT" });
    const earlier = await postActivity({ ...activity, occurredAt: NOON });

    expect(await scan(s.workspace)).toEqual([earlier, later]);
    expect(await scan(newWorkspace())).toEqual([]);
  });

  // An adapter may read a small resource in another way than one with many comments or a long one.
  it.each([
    ["a small resource", 0, "Hello"],
    ["one of many comments", 120, "Hello"],
    ["one with a long comment", 1, "long ".repeat(1_000).trim()],
  ])("gives the threads of %s from either end, each with its count and last replies", async (_size, older, body) => {
    const oldest = [];
    for (let count = 0; count < older; count++) oldest.push(await add(s, { body }));
    const [first, second] = [await add(s), await add(s, { metadata: { row: "7" }, mentions: ["bo"] })];
    const replies = [];
    for (let count = 0; count < 4; count++) replies.push(await add(s, { parentId: first.id }));
    await by(s, "bo").deleteComment({ id: replies[3].id });

    const { threads } = await s.timelines.open(s.workspace, RUN_1, 2);
    const newest = await threads({ direction: "backward", limit: 2 });
    expect(itemsOf(newest).map((thread) => ({ ...thread, lastReplies: itemsOf(thread.lastReplies) }))).toEqual([
      { comment: second, replyCount: 0, lastReplies: [] },
      { comment: first, replyCount: 3, lastReplies: [replies[1], replies[2]] },
    ]);
    const all = itemsOf(await threads({ direction: "forward", limit: 200 }));
    expect(all.map(({ comment }) => comment)).toEqual([...oldest, first, second]);
    expect(await threads({ direction: "forward", from: newest[1], limit: 5 })).toEqual([newest[0]]);

    const from = positionOf(await s.context.read(s.workspace).get(comments.byKey(replies[1])));
    const earlier = await s.timelines.scanReplies(first, { direction: "backward", from, limit: 5 });
    expect(itemsOf(earlier)).toEqual([replies[0]]);
  });
}
