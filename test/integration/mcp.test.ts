import { operationEntries } from "@threadline/contracts";
import { beforeAll, expect, it } from "vitest";
import { databaseSettings } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { serverWith, type TestServer } from "../support/server.ts";
import { mcpClient } from "../support/transports.ts";

let server: TestServer;
beforeAll(async () => {
  server = await serverWith(await databaseSettings());
});

it.each([
  ["2025", "legacy"],
  ["2026", { pin: "2026-07-28" }],
])("offers the table's tools to a client of the %s protocol", async (year, mode) => {
  const client = await mcpClient(server.url, { workspace: year, roles: ["service"] }, { versionNegotiation: { mode } });
  expect(client.getNegotiatedProtocolVersion()).toMatch(year);
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(operationEntries.flatMap(([, { tool }]) => tool?.name ?? []));

  const created = await client.callTool({ name: "create_comment", arguments: { ...RUN_1, body: "Hi" } });
  const listed = await client.callTool({ name: "list_comments", arguments: RUN_1 });
  expect(listed.structuredContent).toEqual({ comments: [created.structuredContent] });
  await expect(client.callTool({ name: "nothing" })).rejects.toThrow("no tool named nothing");
});
