import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { BY_BO, NOON, newWorkspace, RUN_1, secondsAfterNoon } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

export function timelineStoreContract(s: Subject) {
  const anActivity = (occurredAt: string) => ({
    id: randomUUID(),
    tenant: s.workspace,
    ...RUN_1,
    kind: "published",
    text: "version 3 published",
    occurredAt,
  });

  it("orders activities by their own time, and takes a key once", async () => {
    const [later, earlier] = [anActivity(secondsAfterNoon(5)), anActivity(NOON)];
    const keyed = { subject: "host", key: "k", fingerprint: "f" };
    expect(await s.timelines.addActivity(later, BY_BO, keyed)).toBe(true);
    expect(await s.timelines.addActivity(anActivity(NOON), BY_BO, keyed)).toBe(false);
    await s.timelines.addActivity(earlier, BY_BO);

    const found = await s.timelines.scanActivities(s.workspace, RUN_1, { direction: "forward", limit: 10 });
    expect(found.map(({ item }) => item)).toEqual([earlier, later]);
    expect(await s.timelines.getActivity(s.workspace, later.id)).toEqual(later);
    expect(await s.timelines.getActivity(newWorkspace(), later.id)).toBeUndefined();
  });

  it("gives threads from either end, each with its count and last replies", async () => {
    const [first, second] = [await add(s), await add(s)];
    const replies = [];
    for (let count = 0; count < 4; count++) replies.push(await add(s, { parentId: first.id }));
    await s.comments.remove(s.workspace, replies[3].id, BY_BO);

    expect(await s.timelines.scanThreads(s.workspace, RUN_1, { direction: "backward", limit: 10 }, 2)).toMatchObject([
      { item: { comment: second, replyCount: 0, lastReplies: [] } },
      { item: { comment: first, replyCount: 3, lastReplies: [{ item: replies[1] }, { item: replies[2] }] } },
    ]);
    const from = await s.timelines.positionOf(s.workspace, replies[1].id);
    expect(await s.timelines.scanReplies(first, { direction: "backward", from, limit: 5 })).toMatchObject([
      { item: replies[0] },
    ]);
  });
}
