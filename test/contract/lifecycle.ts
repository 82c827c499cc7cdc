import { deleteWorkspace } from "@threadline/application";
import { expect, it } from "vitest";
import { aComment, newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { issue, issues } from "../support/github-payloads.ts";
import { populate } from "../support/populate.ts";
import { runFeed } from "../support/use-cases.ts";
import type { Subject } from "./subject.ts";

export function lifecycleContract(s: Subject) {
  it("stops a deactivated member's notifications and suggestions, until that is undone", async () => {
    const { host, cy, zed } = await populate(s, s.workspace);
    const before = (await zed("listNotifications")).notifications;
    await host("deactivateMember", { subject: "zed" });
    await cy("createComment", { ...RUN_1, body: "Still there?", mentions: ["zed"] });
    await runFeed(s, s.workspace);
    expect((await s.lifecycle.standing(s.workspace)).barOf("zed")).toEqual({ deactivated: true });
    expect((await host("listMembers")).members).toMatchObject([{ subject: "cy" }]);
    expect((await zed("listNotifications")).notifications).toEqual(before);

    await host("reactivateMember", { subject: "zed" });
    expect((await host("listMembers")).members).toHaveLength(2);
  });

  it.each(["deleted", "erased"])("drops a placeholder when its last reply is %s", async (how) => {
    const { host, cy, answered, answer } = await populate(s, s.workspace);
    await host("eraseMember", { subject: "zed" });
    await (how === "deleted" ? cy("deleteComment", answer) : host("eraseMember", { subject: answer.author }));
    expect(await s.comments.get(s.workspace, answered.id)).toBeUndefined();
  });

  it("erases a person, leaving a placeholder only where another replied", async () => {
    const { host, cy, zed, answered, answer } = await populate(s, s.workspace);
    for (let repeat = 0; repeat < 2; repeat++) await host("eraseMember", { subject: "zed" });
    await runFeed(s, s.workspace);

    expect((await cy("listComments", RUN_1)).comments).toMatchObject([
      { id: answered.id, erased: true, body: "", author: "[erased]" },
      { id: answer.id, body: "An answer", mentions: ["di"] },
      { resolvedBy: "[erased]", reactions: [{ subjects: ["cy"] }] },
    ]);
    expect(
      (await cy("countComments", { resourceType: "run", resourceIds: ["1", "2"], unread: true })).counts,
    ).toMatchObject([{ comments: 3, unread: 0 }, { comments: 0 }]);
    expect(await zed("listNotifications")).toEqual({ notifications: [], unreadCount: 0 });
    const everything = [
      await cy("getTimeline", RUN_1),
      await cy("listRevisions", answered),
      await cy("searchComments", { q: "canary" }),
      await zed("listFollows", RUN_2),
      await s.changes.read(s.workspace, 0, 500),
    ];
    expect(JSON.stringify(everything)).not.toMatch(/zed|CANARY/);
  });

  it("deletes one tenant from every store, repeatably, and lets nothing bring it back", async () => {
    const { mirror, cy } = await populate(s, s.workspace);
    const neighbour = await populate(s, newWorkspace());
    const untouched = await neighbour.cy("getTimeline", RUN_1);
    const { workspace, ...stores } = s;
    const context = { ...mirror.context, stores, webhooks: { deleteTenant: async () => {} } };
    for (let repeat = 0; repeat < 2; repeat++) await deleteWorkspace(context, { workspace });

    expect(await cy("getTimeline", RUN_1)).toEqual({ entries: [], members: [] });
    expect(await cy("listNotifications")).toEqual({ notifications: [], unreadCount: 0 });
    expect([await cy("listMembers"), await cy("listResources"), await cy("listFollows", RUN_1)]).toEqual([
      { members: [] },
      { resources: [] },
      { follows: [] },
    ]);
    expect([
      await s.changes.read(workspace, 0, 9),
      await s.receipts.find(workspace, "zed", "k"),
      await mirror.payloads(),
    ]).toEqual([[], undefined, ""]);
    expect((await s.lifecycle.standing(workspace)).isDeleted).toBe(true);
    await expect(s.comments.add(aComment(workspace))).rejects.toMatchObject({ code: "GONE" });
    await expect(mirror.deliver(issues("opened", issue(0)))).rejects.toMatchObject({ code: "GONE" });
    expect(await neighbour.cy("getTimeline", RUN_1)).toEqual(untouched);
  });
}
