import type { Tool } from "@modelcontextprotocol/server";
import type { TObject } from "@sinclair/typebox";
import { isReadOnly, type Operation, type Output } from "@threadline/contracts";
import { hasRole, PermissionPolicy } from "@threadline/domain";
import { StatusInput } from "./status-tool.ts";
import { toolSchema } from "./tool-schema.ts";
import { TOOLS } from "./tools.ts";

// Unless it asks for more, an agent gets pages that leave room in its context.
export const PAGE_SIZE = 20;

// Several tools repeat these, and a refusal names them all.
const RESOURCE_TYPES_SHOWN = 8;

const EXAMPLE_KEY = { type: "string", description: "An example. Any key will do." };

export type Agent = Output<"getCaller">;

/** The list takes up a model's context on every turn, so it has only what this agent can use, and no output schemas. */
export function listTools(agent: Agent): Tool[] {
  return TOOLS.filter(({ operation }) => isOfUse(operation, agent)).map(({ name, description, operation }) => {
    const title = operation.summary;
    const input = name === "set_status" ? StatusInput : operation.input;
    return { name, description, title, inputSchema: inputSchemaOf(input, agent), annotations: hintsOf(operation) };
  });
}

function isOfUse({ permission, path }: Operation, agent: Agent): boolean {
  const { role, workspaceWide } = PermissionPolicy.requirementOf(permission);
  if (!hasRole(agent, role) || (workspaceWide && agent.isRestricted)) return false;
  if (path === "/presence")
    return agent.hasPresence && PermissionPolicy.isGranted({ role: agent.role }, "comments:write");
  return agent.hasGitHub || !path.startsWith("/github/");
}

function inputSchemaOf(input: TObject, { resourceTypes }: Agent): Tool["inputSchema"] {
  const properties = { ...input.properties };
  const { limit, metadata, resourceType } = properties;
  if (limit) properties.limit = { ...limit, default: PAGE_SIZE };
  // Gemini refuses an object that names no field.
  if (metadata) properties.metadata = { ...metadata, properties: { label: EXAMPLE_KEY } };
  if (resourceType) {
    const description = `Such as ${resourceTypes.slice(0, RESOURCE_TYPES_SHOWN).join(", ")}.`;
    properties.resourceType = { ...resourceType, description };
  }
  return { type: "object", ...toolSchema({ ...input, properties }) };
}

function hintsOf(operation: Operation): Tool["annotations"] {
  const { method, repeatable = false } = operation;
  // The other two hints mean nothing for such a tool.
  if (isReadOnly(operation)) return { readOnlyHint: true, openWorldHint: false };
  return {
    readOnlyHint: false,
    // To MCP, a tool is destructive unless it only adds. So one that replaces or takes back is too.
    destructiveHint: method === "PATCH" || method === "DELETE",
    idempotentHint: method !== "POST" || repeatable,
    openWorldHint: false,
  };
}
