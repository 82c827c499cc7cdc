import { toWebRequest } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { PermissionPolicy } from "@threadline/domain";
import type { FastifyReply, FastifyRequest } from "fastify";
import { errorBodyOf } from "../operations/error-body.ts";
import type { Invoke } from "../operations/invoke.ts";
import { createToolServer } from "./tool-server.ts";

export interface McpEndpoint {
  handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply>;
  close(): Promise<void>;
}

/** Streamable HTTP without sessions: each request gets a server of its own, under its own token. */
export function createMcpEndpoint(invoke: Invoke): McpEndpoint {
  const handler = createMcpHandler(({ authInfo }) => {
    const request = authInfo?.extra?.request as FastifyRequest;
    const caller = request.threadlineCaller;
    return createToolServer({
      may: (permission) => PermissionPolicy.isGranted(caller, permission),
      call: async (name, input) => (await invoke(name, caller, input)).output,
      explain: (error) => errorBodyOf(error, request),
    });
  });
  return {
    async handle(request, reply) {
      const authInfo = { token: "", clientId: request.threadlineCaller.subject, scopes: [], extra: { request } };
      const parsedBody = request.body;
      const response = await handler.fetch(await toWebRequest(request.raw, parsedBody), { authInfo, parsedBody });
      response.headers.set("cache-control", "private, no-transform");
      return reply.send(response);
    },
    close: () => handler.close(),
  };
}
