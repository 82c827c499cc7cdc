import { ResolutionPolicy, ResourceAccessPolicy } from "@threadline/domain";
import { expect, it } from "vitest";
import { BY_BO, NOON, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

export function resourceStoreContract(s: Subject) {
  const unread = async () => (await s.resources.count(s.workspace, [RUN_1], "ana"))[0].unread;
  const read = (id?: string) => s.resources.markRead(s.workspace, RUN_1, id, { actor: "ana", at: NOON });
  const list = async (query = {}) => (await s.resources.list(s.workspace, { limit: 10, ...query })).items;

  it("counts in the order asked, with zeros for an empty resource", async () => {
    const [root] = [await add(s), await add(s)];
    await add(s, { parentId: root.id, createdAt: secondsAfterNoon(1) });
    await s.comments.update(s.workspace, root.id, (comment) => ResolutionPolicy.resolve(comment, BY_BO));
    const counted = { resourceId: "1", comments: 3, unresolved: 1, lastActivityAt: secondsAfterNoon(1) };
    const empty = { resourceId: "2", comments: 0, unresolved: 0 };
    expect(await s.resources.count(s.workspace, [RUN_2, RUN_1, RUN_2])).toEqual([empty, counted, empty]);

    await s.comments.remove(s.workspace, root.id, BY_BO);
    expect(await s.resources.count(s.workspace, [RUN_1])).toEqual([{ ...counted, comments: 1, lastActivityAt: NOON }]);
  });

  it("counts others' comments after a marker that only moves forward", async () => {
    const [first, , second] = [await add(s), await add(s, { author: "ana" }), await add(s), await add(s)];
    expect(await unread()).toBe(3);
    await read(second.id);
    await read(first.id);
    expect(await unread()).toBe(1);
    await s.comments.remove(s.workspace, second.id, BY_BO);
    expect(await unread()).toBe(1);
    await read();
    expect(await unread()).toBe(0);
  });

  it("lists discussed resources by latest activity, within a scope", async () => {
    const described = { ...RUN_2, title: "Nightly", url: "https://x.example/2" };
    await s.resources.describe(s.workspace, described, BY_BO);
    expect(await list()).toEqual([]);
    await add(s, RUN_2);
    await add(s, { createdAt: secondsAfterNoon(1) });
    expect(await list()).toMatchObject([RUN_1, { ...described, comments: 1, unresolved: 1, lastActivityAt: NOON }]);
    expect(await list({ scope: ResourceAccessPolicy.scopeOf(["run:2"]) })).toMatchObject([RUN_2]);
    expect(await list({ resourceType: "view" })).toEqual([]);
  });

  it("purges one resource, its title and markers too", async () => {
    await add(s, { parentId: (await add(s)).id });
    const kept = await add(s, RUN_2);
    await s.resources.describe(s.workspace, { ...RUN_1, title: "Old" }, BY_BO);
    await read();
    await s.resources.purge(s.workspace, RUN_1, BY_BO);
    await add(s);

    expect(await unread()).toBe(1);
    expect((await list())[0]).toEqual({ ...RUN_1, comments: 1, unresolved: 1, lastActivityAt: NOON });
    expect(await s.comments.get(s.workspace, kept.id)).toEqual(kept);
  });
}
