import assert from "node:assert/strict";
import { callOf, createClient } from "@threadline/client";
import { type Operation, type OperationName, operations } from "@threadline/contracts";
import { type Request, sendForText } from "../../load/http.ts";

interface Asked {
  origin: string;
  token: string;
  name: OperationName;
  input: object;
}

export interface Transport {
  name: string;
  carries(operation: Operation): boolean;
  time(asked: Asked): Promise<{ ms: number; answer: unknown }>;
}

const MCP_HEADERS = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
  "mcp-protocol-version": "2025-06-18",
};

export const http: Transport = {
  name: "HTTP",
  carries: () => true,
  async time(asked) {
    const { ms, text } = await timeBare(asked, callOf(operations[asked.name], asked.input));
    return { ms, answer: text === "" ? undefined : JSON.parse(text) };
  },
};

export const mcp: Transport = {
  name: "MCP",
  carries: (operation) => operation.tool !== undefined,
  async time(asked) {
    const { tool }: Operation = operations[asked.name];
    const params = { name: tool?.name, arguments: asked.input };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
    const { ms, text } = await timeBare(asked, { method: "POST", path: "/mcp", headers: MCP_HEADERS, body });
    const { result } = JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
    assert.ok(result && !result.isError, `The tool failed: ${text}`);
    return { ms, answer: result.structuredContent };
  },
};

/** Its time includes Node's `fetch`, and parsing the answer. */
export const typedClient: Transport = {
  name: "Client",
  carries: () => true,
  async time({ origin, token, name, input }) {
    const method = createClient({ url: origin, token })[name] as (input: object) => Promise<unknown>;
    const start = performance.now();
    const answer = await method(input);
    return { ms: performance.now() - start, answer };
  },
};

/** From sending the request to the answer's last byte, without the cost of an SDK. */
async function timeBare({ origin, token }: Asked, request: Request): Promise<{ ms: number; text: string }> {
  const headers = { ...request.headers, authorization: `Bearer ${token}` };
  const start = performance.now();
  const text = await sendForText(origin, { ...request, headers });
  return { ms: performance.now() - start, text };
}
