import { createClient } from "@threadline/client";
import { expect, it } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { serverWith, tokenFor } from "../support/server.ts";
import { mcpClient, overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const team = useWorkspace(server);
// Longer than a test may take, so that one passes only if its wait is cut short.
const LONG = { unread: true, wait: 300 };

/** A short wait of the same person's ends after the long one has begun. */
const untilWaiting = (api = team.ana) => api.listNotifications({ unread: true, wait: 1 });

it("returns at once what is there, and otherwise what comes, but nothing hidden", async () => {
  const ana = await team.as({ sub: "ana", resources: ["run:1"] });
  const waiting = ana.listNotifications(LONG);
  expect(await untilWaiting()).toEqual({ notifications: [], unreadCount: 0 });
  await team.post({ ...RUN_2, mentions: ["ana"] });
  await team.ana.listNotifications(LONG);
  const { id } = await team.post({ mentions: ["ana"] });
  expect((await waiting).notifications).toMatchObject([{ threadId: id }]);
  expect(await ana.listNotifications(LONG)).toEqual(await waiting);
});

it("is a tool, which leaves out what has been read", async () => {
  const agent = await mcpClient(server.url, { workspace: team.workspace, sub: "ana" });
  const wait = async (input = {}) =>
    (await agent.callTool({ name: "wait_for_notifications", arguments: input })).structuredContent;
  const waiting = wait();
  await team.bo.createComment({ ...RUN_1, body: "Hello", mentions: ["ana"] });
  expect(await waiting).toMatchObject({ unreadCount: 1 });
  await team.ana.readNotifications({ all: true });
  expect(await wait({ wait: 0 })).toEqual({ notifications: [], unreadCount: 0 });
});

it("wakes an agent for a mention that came while it worked, although it has replied since", async () => {
  const agent = await mcpClient(server.url, { workspace: team.workspace, sub: "ana", agent: true });
  const call = async (name: string, input = {}) => (await agent.callTool({ name, arguments: input })).structuredContent;
  const unread = async () => (await team.ana.listNotifications({ unread: true })).notifications.map((n) => n.preview);
  const { id: parentId } = await team.post({ body: "Unlisted", mentions: ["ana"] });
  const reply = () => call("create_comment", { ...RUN_1, parentId, body: "Done" });
  await expect.poll(unread).toEqual(["Unlisted"]);
  await reply();
  await expect.poll(unread).toEqual([]);

  await team.post({ parentId, body: "First", mentions: ["ana"] });
  await call("wait_for_notifications");
  await team.post({ parentId, body: "Second", mentions: ["ana"] });
  await expect.poll(unread).toEqual(["Second", "First"]);
  await reply();
  await expect.poll(unread).toEqual(["Second"]);
  // The same page is cached by now for a token that is not an agent's.
  const woken = await call("list_notifications", { unread: true, limit: 50 });
  expect(woken).toMatchObject({ notifications: [{ preview: "Second" }] });
  await reply();
  await expect.poll(unread).toEqual([]);
});

it("ends when its caller is deactivated", async () => {
  const waiting = team.ana.listNotifications(LONG).catch((error) => error);
  await untilWaiting();
  await team.host.deactivateMember({ subject: "ana" });
  expect(await waiting).toMatchObject({ code: "UNAUTHENTICATED" });
});

it("does not keep its server from stopping", async () => {
  const other = await serverWith(
    server.env.DATABASE_URL
      ? server.env
      : { ...server.env, THREADLINE_DATA_DIR: `${server.env.THREADLINE_DATA_DIR}/other` },
  );
  const ana = await overHttp(other.url, { workspace: team.workspace, sub: "ana" });
  const waiting = ana.listNotifications(LONG);
  await untilWaiting(ana);
  await other.stop();
  expect((await waiting).notifications).toEqual([]);
});

it("is not cut short by the client's timeout", async () => {
  const token = await tokenFor({ workspace: team.workspace });
  const client = createClient({ url: server.url, token, timeoutMs: 2_500 });
  expect(await client.listNotifications({ wait: 3 })).toEqual({ notifications: [], unreadCount: 0 });
});
