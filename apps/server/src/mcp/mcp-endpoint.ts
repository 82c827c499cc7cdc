import { toWebRequest } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { badRequest } from "@threadline/domain";
import type { FastifyReply, FastifyRequest } from "fastify";
import { errorBodyOf } from "../operations/error-body.ts";
import type { Invoke } from "../operations/invoke.ts";
import { createToolServer } from "./tool-server.ts";

// Each call can bring a full page, and all of them are one answer.
const MAX_BATCH = 10;

export interface McpEndpoint {
  handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply>;
  close(): Promise<void>;
}

/** Streamable HTTP without sessions: each request gets a server of its own, under its own token. */
export function createMcpEndpoint(invoke: Invoke): McpEndpoint {
  const handler = createMcpHandler(({ authInfo }) => {
    const reply = authInfo?.extra?.reply as FastifyReply;
    const { request } = reply;
    const caller = request.threadlineCaller;
    return createToolServer({
      call: async (name, input) => (await invoke(name, caller, input, reply.raw)).output,
      explain: (error) => errorBodyOf(error, request),
    });
  });
  return {
    async handle(request, reply) {
      const authInfo = { token: "", clientId: request.threadlineCaller.subject, scopes: [], extra: { reply } };
      const parsedBody = request.body;
      const messages = [parsedBody].flat() as ({ method?: unknown } | undefined)[];
      if (messages.length > MAX_BATCH) throw badRequest(`A batch may hold at most ${MAX_BATCH} messages.`);
      const response = await handler.fetch(await toWebRequest(request.raw, parsedBody), { authInfo, parsedBody });
      response.headers.set("cache-control", "private, no-transform");
      if (!messages.some((message) => message?.method === "tools/call")) return reply.send(response);
      // As bytes, a result counts towards the workspace's unread answers. A stream would hide its size.
      const bytes = Buffer.from(await response.arrayBuffer());
      return reply.code(response.status).headers(Object.fromEntries(response.headers)).send(bytes);
    },
    close: () => handler.close(),
  };
}
