import { randomUUID } from "node:crypto";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { databaseSettings } from "../support/databases.ts";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { serverWith, type TestServer } from "../support/server.ts";
import { type Api, TRANSPORTS } from "../support/transports.ts";

let server: TestServer;
beforeAll(async () => {
  server = await serverWith(await databaseSettings());
});

describe.each(TRANSPORTS)("comments over %s", (name, connect) => {
  let workspace: string;
  let bo: Api;
  const as = (claims: object) => connect(server.url, { workspace, ...claims });
  const post = (fields = {}) => bo.createComment({ ...RUN_1, body: "Hello", ...fields });

  beforeEach(async () => {
    workspace = newWorkspace();
    bo = await as({ sub: "bo" });
  });

  it("creates, gets, lists and deletes", async () => {
    const root = await post({ body: "  **Hi** \n", mentions: ["ana", "bo", "ana"], parentId: null });
    expect(root).toMatchObject({ tenant: workspace, ...RUN_1, author: "bo", body: "**Hi**", mentions: ["ana"] });
    expect(root).not.toHaveProperty("parentId");
    const reply = await post({ parentId: root.id });

    expect(await bo.getComment({ id: reply.id })).toEqual(reply);
    expect(await bo.listComments(RUN_1)).toEqual({ comments: [root, reply] });
    await bo.deleteComment({ id: root.id });
    expect(await bo.listComments(RUN_1)).toEqual({ comments: [] });
    await expect(bo.deleteComment({ id: root.id })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  it("gives 100 comments a page, or 20 to an agent, unless asked otherwise", async () => {
    await Promise.all(Array.from({ length: 101 }, () => post()));
    const first = await bo.listComments({ ...RUN_1, limit: 100 });
    expect((await bo.listComments(RUN_1)).comments).toHaveLength(name === "MCP" ? 20 : 100);
    const second = await bo.listComments({ ...RUN_1, cursor: first.nextCursor });
    expect([first.comments.length, second.comments.length, second.nextCursor]).toEqual([100, 1, undefined]);
    expect((await bo.listComments({ ...RUN_1, limit: 500 })).comments).toHaveLength(101);
  });

  it("takes any text as a resource id", async () => {
    const resource = { resourceType: "dataset", resourceId: " acme/q3 +&=?#% 数据:* " };
    const comment = await post(resource);
    expect(await bo.listComments(resource)).toEqual({ comments: [comment] });
  });

  it("marks an agent's comments", async () => {
    const agent = await as({ sub: "helper", agent: true });
    expect(await agent.createComment({ ...RUN_1, body: "Done" })).toMatchObject({ agent: true });
  });

  it("accepts 10,000 emoji", async () => {
    expect((await post({ body: "😀".repeat(10_000) })).body).toHaveLength(20_000);
  });

  it.each([
    [{ body: "😀".repeat(10_001) }, "body must be at most 10000 characters, but has 10001."],
    [{ body: " \n " }, "body must not be empty."],
    [{ body: undefined }, "body is required."],
    [{ body: 7 }, "body must be of type string."],
    [{ body: "a\0b" }, "body must not contain the NUL character."],
    [{ resourceId: "\ud800" }, "resourceId must not contain half of a surrogate pair."],
    [{ resourceId: "x".repeat(513) }, "resourceId must be at most 512 characters."],
    [
      { resourceType: "ticket" },
      /dataset, harness, scorecard, view, schedule, run, runtime.*THREADLINE_RESOURCE_TYPES/,
    ],
    [{ mentions: ["ana", "\0"] }, "mentions.1 must not contain the NUL character."],
    [{ mentions: Array.from({ length: 51 }, (_, index) => `u${index}`) }, "at most 50 people"],
    [{ parentID: null }, "parentID is not a known field"],
    [{ body: undefined, bdy: "x" }, "bdy is not a known field"],
  ])("refuses bad input, naming the cause (%#)", async (fields, message) => {
    await expect(post(fields)).rejects.toMatchObject({ code: "BAD_REQUEST", message: expect.stringMatching(message) });
    expect(await bo.listComments(RUN_1)).toEqual({ comments: [] });
  });

  it.each([
    [{ limit: 501 }, "limit"],
    [{ limit: "many" }, "limit"],
    [{ cursor: Buffer.from('["2030-02-30T00:00:00.000Z",1]').toString("base64url") }, "cursor"],
    [{ resourceId: "\0" }, "resourceId"],
    [{ limt: 5 }, "limt"],
  ])("refuses the query %j", async (query, field) => {
    await expect(bo.listComments({ ...RUN_1, ...query })).rejects.toMatchObject({
      code: "BAD_REQUEST",
      data: { field },
    });
  });

  it("refuses a parent that is missing, elsewhere or a reply", async () => {
    const root = await post();
    const reply = await post({ parentId: root.id });
    const foreign = await (await as({ workspace: newWorkspace() })).createComment({ ...RUN_1, body: "Hi" });

    const unattached = [{ parentId: randomUUID() }, { parentId: "" }, { parentId: foreign.id }];
    for (const fields of [...unattached, { parentId: root.id, ...RUN_2 }]) {
      await expect(post(fields)).rejects.toMatchObject({ code: "BAD_REQUEST", message: "Parent comment not found." });
    }
    await expect(post({ parentId: reply.id })).rejects.toMatchObject({
      message: "Cannot reply to a reply.",
      data: { rootId: root.id },
    });
    expect((await bo.listComments(RUN_1)).comments).toHaveLength(2);
  });

  it("lets the author, even demoted, or an admin delete", async () => {
    const [first, second] = [await post(), await post()];
    await expect((await as({ sub: "ana" })).deleteComment({ id: first.id })).rejects.toMatchObject({
      code: "FORBIDDEN",
    });
    await (await as({ sub: "bo", roles: undefined })).deleteComment({ id: first.id });
    await (await as({ sub: "ana", roles: ["admin"] })).deleteComment({ id: second.id });
    expect(await bo.listComments(RUN_1)).toEqual({ comments: [] });
  });

  it("lets a viewer read but not write", async () => {
    const comment = await post();
    const viewer = await as({ sub: "ana", roles: ["billing"] });
    expect(await viewer.listComments(RUN_1)).toEqual({ comments: [comment] });
    await expect(viewer.createComment({ ...RUN_1, body: "Hi" })).rejects.toMatchObject({ code: "FORBIDDEN" });
  });

  it("hides what is outside the resources claim, even from an admin and even when cached", async () => {
    const { id } = await post();
    await bo.listComments(RUN_1);
    const guest = await as({ roles: ["admin"], resources: ["run:2", "run:10*"] });
    for (const attempt of [
      () => guest.listComments(RUN_1),
      () => guest.getComment({ id }),
      () => guest.deleteComment({ id }),
      () => guest.createComment({ ...RUN_1, body: "Hi" }),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "NOT_FOUND" });
    }
    expect(await guest.listComments(RUN_2)).toEqual({ comments: [] });
  });

  it("hides another workspace", async () => {
    const { id } = await post();
    await bo.listComments(RUN_1);
    const stranger = await as({ workspace: newWorkspace(), roles: ["service"] });
    expect(await stranger.listComments(RUN_1)).toEqual({ comments: [] });
    await expect(stranger.getComment({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(stranger.deleteComment({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  it("posts once per idempotency key", async () => {
    const keyed = { idempotencyKey: "k" };
    const [first, ...repeats] = await Promise.all(Array.from({ length: 10 }, () => post(keyed)));
    expect(repeats).toEqual(Array(9).fill(first));
    expect(await bo.listComments(RUN_1)).toEqual({ comments: [first] });
    await expect(post({ ...keyed, body: "Other" })).rejects.toMatchObject({ code: "CONFLICT" });

    const again = { ...RUN_1, body: "Hello", ...keyed };
    await expect((await as({ resources: [] })).createComment(again)).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await (await as({ sub: "ana" })).createComment(again)).id).not.toBe(first.id);
  });

  it("says that a repeated reply is gone once its thread is", async () => {
    const root = await post();
    await post({ parentId: root.id, idempotencyKey: "k" });
    await bo.deleteComment({ id: root.id });
    await expect(post({ parentId: root.id, idempotencyKey: "k" })).rejects.toMatchObject({ code: "GONE" });
  });
});
