import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { isReadOnly, type OperationName, operationEntries } from "@threadline/contracts";
import type { FastifyRequest } from "fastify";
import { errorBodyOf } from "../operations/error-body.ts";
import { Followable } from "../operations/followable.ts";
import type { Invoke } from "../operations/invoke.ts";
import { Serialized } from "../operations/serialized.ts";
import { VERSION } from "../version.ts";

const TOOLS = new Map<string, { operation: OperationName; definition: Tool }>();

for (const [name, operation] of operationEntries) {
  if (!operation.tool) continue;
  const definition = {
    name: operation.tool.name,
    title: operation.summary,
    description: operation.tool.description,
    inputSchema: operation.input,
    outputSchema: operation.output,
    annotations: {
      readOnlyHint: isReadOnly(operation),
      destructiveHint: operation.tool.destructive ?? false,
      openWorldHint: false,
    },
  };
  // Through JSON, to shed TypeBox's symbols.
  TOOLS.set(definition.name, { operation: name, definition: JSON.parse(JSON.stringify(definition)) });
}

/** Uses the SDK's low-level server, so that arguments are validated on our one path and refused in our words. */
export function createToolServer(invoke: Invoke, request: FastifyRequest): Server {
  const server = new Server({ name: "threadline", version: VERSION }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({ tools: [...TOOLS.values()].map((tool) => tool.definition) }));

  server.setRequestHandler("tools/call", async ({ params }) => {
    const tool = TOOLS.get(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named ${params.name}.`);
    try {
      return resultOf(await invoke(tool.operation, request.caller, params.arguments ?? {}));
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: JSON.stringify(errorBodyOf(error, request)) }] };
    }
  });

  return server;
}

function resultOf(output: unknown): CallToolResult {
  if (output instanceof Followable) return resultOf(output.output);
  const text = output instanceof Serialized ? output.bytes.toString() : JSON.stringify(output ?? { done: true });
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}
