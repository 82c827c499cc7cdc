import type { TSchema } from "@sinclair/typebox";
import { ErrorBody, IDEMPOTENCY_HEADER, type Operation, operationEntries, placementOf } from "@threadline/contracts";
import { PermissionPolicy } from "@threadline/domain";
import { VERSION } from "../version.ts";

type Json = Record<string, unknown>;

export function openApiDocument(): Json {
  const paths: Record<string, Json> = {};
  for (const [name, operation] of operationEntries) {
    const path = operation.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(name, operation) };
  }
  const schemas: Json = {};
  return {
    openapi: "3.1.0",
    info: { title: "Threadline", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    security: [{ token: [] }],
    paths: withReferences(paths, schemas),
    components: { securitySchemes: { token: { type: "http", scheme: "bearer", bearerFormat: "JWT" } }, schemas },
  };
}

function describe(operationId: string, operation: Operation): Json {
  const { summary, permission, input, output, status = 200 } = operation;
  const fields = Object.entries(input.properties).map(([name, schema]) => ({
    name,
    schema,
    in: placementOf(operation, name),
    required: input.required?.includes(name) ?? false,
  }));
  const { role, workspaceWide } = PermissionPolicy.requirementOf(permission);
  const body = fields.filter((field) => field.in === "body");
  const bodySchema = {
    ...input,
    properties: Object.fromEntries(body.map((field) => [field.name, field.schema])),
    required: body.filter((field) => field.required).map((field) => field.name),
  };
  return {
    operationId,
    summary,
    description: `Needs the ${role} role${workspaceWide ? ", and a token without a `resources` claim" : ""}.`,
    tags: [operation.path.split("/")[1]],
    parameters: fields
      .filter((field) => field.in !== "body")
      .map(({ schema, ...parameter }) => ({
        ...parameter,
        name: parameter.in === "header" ? IDEMPOTENCY_HEADER : parameter.name,
        ...(schema.type === "object" ? json(schema) : { schema }),
      })),
    requestBody: body.length > 0 ? { required: true, ...json(bodySchema) } : undefined,
    responses: {
      [output ? status : 204]: { description: "Done.", ...(output && json(output)) },
      default: { description: "Refused or failed.", ...json(ErrorBody) },
    },
  };
}

function json(schema: Partial<TSchema>): Json {
  return { content: { "application/json": { schema } } };
}

/** Moves each titled schema into `schemas`, so that a generated client has one type for it. */
function withReferences(document: unknown, schemas: Json): unknown {
  return JSON.parse(JSON.stringify(document), (_key, value) => {
    if (value?.type !== "object" || typeof value.title !== "string") return value;
    schemas[value.title] = value;
    return { $ref: `#/components/schemas/${value.title}` };
  });
}
