import type { Tool } from "@modelcontextprotocol/client";
import { operationEntries } from "@threadline/contracts";
import { Ajv } from "ajv";
import { beforeAll, describe, expect, it } from "vitest";
import { databaseSettings } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { startMirror } from "../support/github-webhook.ts";
import { serverWith, type TestServer } from "../support/server.ts";
import { mcpClient } from "../support/transports.ts";

let server: TestServer;
beforeAll(async () => {
  server = await serverWith({ ...(await databaseSettings()), THREADLINE_ENCRYPTION_KEY: "k".repeat(32) });
  await startMirror(server.url, "acme");
});

it.each([
  ["2025", "legacy"],
  ["2026", { pin: "2026-07-28" }],
])("offers the table's tools to a client of the %s protocol", async (year, mode) => {
  const client = await mcpClient(
    server.url,
    { workspace: "acme", roles: ["service"] },
    { versionNegotiation: { mode } },
  );
  expect(client.getNegotiatedProtocolVersion()).toMatch(year);
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(
    operationEntries.flatMap(([, { tool, presetTool }]) => [tool?.name ?? [], presetTool?.name ?? []].flat()),
  );

  const resource = { ...RUN_1, resourceId: year };
  const created = await client.callTool({ name: "create_comment", arguments: { ...resource, body: "Hi" } });
  const listed = await client.callTool({ name: "list_comments", arguments: resource });
  expect(listed.structuredContent).toEqual({ comments: [created.structuredContent] });
  await expect(client.callTool({ name: "nothing" })).rejects.toThrow("no tool named nothing");
});

describe("the widest list of tools", () => {
  let tools: Tool[];
  beforeAll(async () => {
    ({ tools } = await (await mcpClient(server.url, { workspace: "acme", roles: ["service"] })).listTools());
  });

  it("is under 20,000 characters", () => {
    expect(JSON.stringify({ tools }).length).toBeLessThan(20_000);
  });

  // The fields of Gemini's Schema, less those that OpenAI refuses in some place or mode.
  const PORTABLE = "type description enum default minimum maximum minItems maxItems items properties required";

  function problemsIn(schema, path: string): string[] {
    const { type, items, properties = {}, required = [] } = schema;
    const isNested = path.includes(".");
    const problems = [
      ...Object.keys(schema).filter((keyword) => !PORTABLE.split(" ").includes(keyword)),
      typeof type !== "string" && "needs one type",
      type === "array" && !items && "needs items",
      type === "object" && (!schema.properties || (isNested && Object.keys(properties).length === 0)) && "needs fields",
      schema.enum && type !== "string" && "has an enum that is not of strings",
      required.some((name) => !(name in properties)) && "requires an unknown field",
    ];
    return [
      ...problems.filter(Boolean).map((problem) => `${path}: ${problem}`),
      ...Object.entries({ ...properties, ...(items && { items }) }).flatMap(([name, part]) =>
        problemsIn(part, `${path}.${name}`),
      ),
    ];
  }

  it("has only schemas that both Gemini and OpenAI take", () => {
    expect(tools.flatMap(({ name, inputSchema }) => problemsIn(inputSchema, name))).toEqual([]);
  });

  it("allows metadata with any keys, and names the server's resource types", () => {
    const { inputSchema } = tools.find(({ name }) => name === "create_comment");
    expect(new Ajv().validate(inputSchema, { ...RUN_1, body: "Hi", metadata: { row: 7 } })).toBe(true);
    expect(inputSchema.properties.resourceType.description).toContain("dataset, harness");
  });

  it("calls a tool destructive unless it only adds", () => {
    const writing = tools.filter(({ annotations }) => !annotations.readOnlyHint);
    expect(Object.fromEntries(writing.map(({ name, annotations }) => [name, annotations.destructiveHint]))).toEqual({
      create_comment: false,
      attach_file: false,
      set_status: false,
      resolve_thread: false,
      add_reaction: false,
      read_notifications: false,
      link_github_item: false,
      edit_comment: true,
      delete_comment: true,
      reopen_thread: true,
      remove_reaction: true,
    });
  });
});
