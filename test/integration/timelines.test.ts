import { describe, expect, it } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { TRANSPORTS } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();

describe.each(TRANSPORTS)("over %s", (_name, connect) => {
  const t = useWorkspace(server, connect);
  const bodies = (comments: { body: string }[]) => comments.map(({ body }) => body).join("");
  const roots = ({ entries }) => bodies(entries.map((entry) => entry.comment));
  const published = { ...RUN_1, kind: "published", actor: "cy", text: "published version 3" };

  it("gives threads, activities and profiles in one answer", async () => {
    await t.host.syncMembers({ members: ["cy", "di"].map((subject) => ({ subject, name: subject })) });
    const comment = await t.post();
    const reply = await t.ana.createComment({ ...RUN_1, parentId: comment.id, body: "Yes" });
    const activity = await t.host.postActivity({ ...published, occurredAt: "2020-01-01T14:00:00+02:00" });
    expect(activity.occurredAt).toBe("2020-01-01T12:00:00.000Z");

    expect(await t.bo.getTimeline(RUN_1)).toEqual({
      entries: [
        { type: "activity", activity },
        { type: "thread", comment, replies: [reply], replyCount: 1 },
      ],
      members: [{ subject: "ana" }, { subject: "bo" }, { subject: "cy", name: "cy" }],
    });
  });

  it("posts an activity once per key, and refuses an ambiguous time", async () => {
    const keyed = { ...published, idempotencyKey: "k" };
    const [first, second] = await Promise.all([t.host.postActivity(keyed), t.host.postActivity(keyed)]);
    expect(second).toEqual(first);
    await expect(t.host.postActivity({ ...keyed, text: "other" })).rejects.toMatchObject({ code: "CONFLICT" });
    await expect(t.host.postActivity({ ...published, occurredAt: "01/02/2030" })).rejects.toMatchObject({
      data: { field: "occurredAt" },
    });
  });

  it("pages both ways and opens around a comment", async () => {
    const ids = {};
    for (const body of "abcdefg") ids[body] = (await t.post({ body })).id;
    const page = (query: object) => t.bo.getTimeline({ ...RUN_1, limit: 3, ...query });

    const middle = await page({ around: ids.d });
    const [before, after] = [await page({ cursor: middle.previousCursor }), await page({ cursor: middle.nextCursor })];
    expect([before, middle, after].map(roots)).toEqual(["ab", "cde", "fg"]);
    expect([before.previousCursor, after.nextCursor]).toEqual([undefined, undefined]);
    expect([await page({}), await page({ from: "end" }), await page({ around: ids.g })].map(roots)).toEqual([
      "abc",
      "efg",
      "efg",
    ]);
    await expect(page({ ...RUN_2, around: ids.d })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  it("bounds a long thread, and can open at any reply", async () => {
    const { id } = await t.post();
    await Promise.all(Array.from({ length: 60 }, () => t.post({ parentId: id })));
    const all = (await t.bo.listComments({ ...RUN_1, limit: 100 })).comments.slice(1);

    const [latest] = (await t.bo.getTimeline(RUN_1)).entries;
    expect(latest).toMatchObject({ replyCount: 60, replies: all.slice(40) });
    expect((await t.bo.listReplies({ id, limit: 50, cursor: latest.previousRepliesCursor })).replies).toEqual(
      all.slice(0, 40),
    );

    const [focused] = (await t.bo.getTimeline({ ...RUN_1, around: all[15].id })).entries;
    expect(focused.replies).toEqual(all.slice(5, 25));
    expect((await t.bo.listReplies({ id, limit: 50, cursor: focused.nextRepliesCursor })).replies).toEqual(
      all.slice(25),
    );
  });

  it("bounds the reply text of a page", async () => {
    for (const { id } of [await t.post(), await t.post()]) {
      await Promise.all(Array.from({ length: 20 }, () => t.post({ parentId: id, body: "x".repeat(10_000) })));
    }
    const { entries } = await t.bo.getTimeline(RUN_1);
    expect(entries.map(({ replies }) => replies.length)).toEqual([20, 1]);
    expect(entries[1]).toHaveProperty("previousRepliesCursor");
  });

  it("counts unread comments for the caller, and lists the resource with its title", async () => {
    const [first, second] = [await t.post(), await t.post()];
    const viewer = await t.as({ sub: "cy", roles: [] });
    await viewer.markResourceRead({ ...RUN_1, commentId: first.id });
    const counted = { resourceId: "1", comments: 2, unresolved: 2, lastActivityAt: second.createdAt };
    expect(await viewer.countComments({ resourceType: "run", resourceIds: ["1"], unread: true })).toEqual({
      counts: [{ ...counted, unread: 1 }],
    });

    const described = await t.host.describeResource({ ...RUN_1, title: "Nightly", url: "https://x.example/runs/1" });
    expect(await viewer.listResources()).toEqual({ resources: [{ ...described, ...counted }] });
    await expect(t.host.describeResource({ ...RUN_1, url: "javascript:x" })).rejects.toMatchObject({
      data: { field: "url" },
    });
  });
});
