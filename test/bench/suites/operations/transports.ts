import assert from "node:assert/strict";
import { callOf } from "@threadline/client";
import type { Operation } from "@threadline/contracts";
import type { Request } from "../../load/http.ts";

/** Both go through the same bare HTTP client, so that no figure holds the cost of an SDK. */
export interface Transport {
  name: "HTTP" | "MCP";
  carries(operation: Operation): boolean;
  encode(operation: Operation, input: object): Request;
  decode(text: string): unknown;
}

const JSON_BODY = { "content-type": "application/json" };

export const http: Transport = {
  name: "HTTP",
  carries: () => true,
  encode: callOf,
  decode: (text) => (text === "" ? undefined : JSON.parse(text)),
};

export const mcp: Transport = {
  name: "MCP",
  carries: (operation) => operation.tool !== undefined,

  encode: ({ tool }, input) => ({
    method: "POST",
    path: "/mcp",
    headers: { ...JSON_BODY, accept: "application/json, text/event-stream", "mcp-protocol-version": "2025-06-18" },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: tool?.name, arguments: input },
    }),
  }),

  decode(text) {
    const { result } = JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
    assert.ok(result && !result.isError, `The tool failed: ${text}`);
    return result.structuredContent;
  },
};
