import { comments, type Placed, positionOf } from "@threadline/application";
import { expect, it } from "vitest";
import { NOON, newWorkspace, RUN_1, secondsAfterNoon } from "../support/fixtures.ts";
import { add, by, type Subject } from "./subject.ts";

const itemsOf = <Item>(placed: Placed<Item>[]) => placed.map(({ item }) => item);

export function timelineStoreContract(s: Subject) {
  const activity = { ...RUN_1, kind: "published", text: "version 3 published" };
  const scan = async (workspace: string) =>
    itemsOf(await s.timelines.scanActivities(workspace, RUN_1, { direction: "forward", limit: 10 }));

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

  it("gives threads from either end, each with its count and last replies", async () => {
    const [first, second] = [await add(s), await add(s)];
    const replies = [];
    for (let count = 0; count < 4; count++) replies.push(await add(s, { parentId: first.id }));
    await by(s, "bo").deleteComment({ id: replies[3].id });

    const threads = await s.timelines.scanThreads(s.workspace, RUN_1, { direction: "backward", limit: 10 }, 2);
    expect(itemsOf(threads).map((thread) => ({ ...thread, lastReplies: itemsOf(thread.lastReplies) }))).toEqual([
      { comment: second, replyCount: 0, lastReplies: [] },
      { comment: first, replyCount: 3, lastReplies: [replies[1], replies[2]] },
    ]);
    const from = positionOf(await s.context.read(s.workspace).get(comments.byKey(replies[1])));
    const earlier = await s.timelines.scanReplies(first, { direction: "backward", from, limit: 5 });
    expect(itemsOf(earlier)).toEqual([replies[0]]);
  });
}
