import type { FastifyInstance } from "fastify";
import type { Invoke } from "../operations/invoke.ts";
import type { McpEndpoint } from "./mcp-endpoint.ts";

export function addMcpRoute(app: FastifyInstance, invoke: Invoke): void {
  // The SDK is slow to load, so the first agent to call pays for it rather than every start.
  let endpoint: Promise<McpEndpoint> | undefined;

  app.route({
    method: ["GET", "POST", "DELETE"],
    url: "/mcp",
    async handler(request, reply) {
      endpoint ??= import("./mcp-endpoint.ts").then(({ createMcpEndpoint }) => createMcpEndpoint(invoke));
      return (await endpoint).handle(request, reply);
    },
  });
  app.addHook("preClose", async () => (await endpoint)?.close());
}
