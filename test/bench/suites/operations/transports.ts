import assert from "node:assert/strict";
import { IDEMPOTENCY_HEADER, type Operation, placementOf } from "@threadline/contracts";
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

  encode(operation, input) {
    const { method } = operation;
    const headers: Record<string, string> = {};
    const query = new URLSearchParams();
    const body: Record<string, unknown> = {};
    let { path } = operation;
    for (const [field, value] of Object.entries(input)) {
      if (value === undefined) continue;
      const place = placementOf(operation, field);
      if (place === "path") path = path.replace(`:${field}`, encodeURIComponent(value));
      else if (place === "header") headers[IDEMPOTENCY_HEADER] = value;
      else if (place === "body") body[field] = value;
      else query.set(field, typeof value === "string" ? value : JSON.stringify(value));
    }
    if (query.size > 0) path += `?${query}`;
    if (placementOf(operation, "") !== "body") return { method, path, headers };
    return { method, path, headers: { ...headers, ...JSON_BODY }, body: JSON.stringify(body) };
  },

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
