import { operations } from "@threadline/contracts";
import { inMemory, threadline } from "@threadline/server";
import Fastify from "fastify";
import { afterAll, beforeAll, expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { SECRET, tokenFor } from "../support/server.ts";
import { openStream } from "../support/streams.ts";
import { mcpClient, overHttp, send } from "../support/transports.ts";

const claims = { workspace: "acme", roles: ["service"] };
const app = Fastify();
let url: string;
let token: string;
let id: string;

/** Gives each comment, activity, change and count a field that no schema names. */
function addField(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(addField);
  if (value?.constructor !== Object) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([name, each]) => [name, addField(each)]));
  return "resourceId" in copy ? { ...copy, spamScore: 1 } : copy;
}

function withAddedField<Port extends object>(port: Port): Port {
  return new Proxy(port, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function") return member && withAddedField(member);
      return async (...args: unknown[]) => addField(await member.apply(target, args));
    },
  });
}

beforeAll(async () => {
  const persistence = inMemory();
  // A host's reply serializer must not take the place of the schemas.
  app.setReplySerializer((payload) => JSON.stringify(payload));
  app.register(threadline, {
    secret: SECRET,
    persistence: { ...persistence, stores: withAddedField(persistence.stores) },
  });
  url = await app.listen({ host: "127.0.0.1", port: 0 });
  token = await tokenFor(claims);
  const service = await overHttp(url, claims);
  ({ id } = await service.createComment({ ...RUN_1, body: "Hi" }));
  await service.postActivity({ ...RUN_1, kind: "deployed", text: "deployed it" });
});

afterAll(() => app.close());

it.each([
  ["a comment", "getComment", () => ({ id }), '"body":"Hi"'],
  ["a timeline", "getTimeline", () => RUN_1, '"text":"deployed it"'],
  ["a cached page", "listComments", () => RUN_1, '"body":"Hi"'],
  ["a cached count", "countComments", () => ({ resourceType: "run", resourceIds: ["1"] }), '"comments":1'],
] as const)("keeps a new domain field out of %s, over HTTP and MCP", async (_what, name, input, expected) => {
  const operation = operations[name];
  const text = await (await send(url, token, operation, input())).text();
  expect(text).toContain(expected);
  expect(text).not.toContain("spamScore");

  const result = await (await mcpClient(url, claims)).callTool({ name: operation.tool.name, arguments: input() });
  expect(result.content).toEqual([{ type: "text", text }]);
});

it("keeps a new domain field out of a stream", async () => {
  const stream = await openStream(url, claims);
  await send(url, token, operations.createComment, { ...RUN_1, resourceId: "2", body: "Live" });
  await expect.poll(stream.changes).toMatchObject([{ kind: "comment.created", resourceId: "2" }]);
  expect(stream.changes()[0]).not.toHaveProperty("spamScore");
});
