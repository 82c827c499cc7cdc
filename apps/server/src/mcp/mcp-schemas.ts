import { Type } from "@sinclair/typebox";
import { Fields } from "@threadline/contracts";
import { RawAnswer } from "../http/route-schemas.ts";

/** The SDK validates each message, because a refusal must be in JSON-RPC's form. */
export const callSchema = {
  operationId: "callMcp",
  summary: "Call the MCP tools, over Streamable HTTP",
  tags: ["mcp"],
  body: Type.Unknown({ description: "A JSON-RPC message of the Model Context Protocol." }),
  response: {
    200: RawAnswer("The JSON-RPC response.", "application/json", "text/event-stream"),
    202: Type.Null({ description: "The message needs no response." }),
  },
};

export const sessionSchema = {
  hide: true,
  response: { 405: RawAnswer("The server keeps no sessions to resume or end.", "application/json") },
};

export const metadataSchema = {
  summary: "Find the authorization server that gives tokens for /mcp",
  description: "Protected resource metadata, as in RFC 9728. It is served when THREADLINE_JWKS_URL is set.",
  tags: ["mcp"],
  security: [],
  response: {
    200: Fields({
      resource: Type.String(),
      resource_name: Type.String(),
      authorization_servers: Type.Array(Type.String()),
      bearer_methods_supported: Type.Array(Type.String()),
    }),
  },
};
