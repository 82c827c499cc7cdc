import { toWebRequest } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Invoke } from "../operations/invoke.ts";
import { createToolServer } from "./tool-server.ts";

export interface McpEndpoint {
  handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply>;
  close(): Promise<void>;
}

/** Streamable HTTP without sessions: each request gets a server of its own, under its own token. */
export function createMcpEndpoint(invoke: Invoke): McpEndpoint {
  const handler = createMcpHandler(({ authInfo }) =>
    createToolServer(invoke, authInfo?.extra?.request as FastifyRequest),
  );
  return {
    async handle(request, reply) {
      const authInfo = { token: "", clientId: request.caller.subject, scopes: [], extra: { request } };
      const parsedBody = request.body;
      const response = await handler.fetch(await toWebRequest(request.raw, parsedBody), { authInfo, parsedBody });
      response.headers.set("cache-control", "private, no-transform");
      return reply.send(response);
    },
    close: () => handler.close(),
  };
}
