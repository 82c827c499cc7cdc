import type { TSchema } from "@sinclair/typebox";
import { IDEMPOTENCY_HEADER, type Operation, placementOf } from "@threadline/contracts";
import { badRequest, invalidField } from "@threadline/domain";
import type { FastifyRequest } from "fastify";

type Input = Record<string, unknown>;

/** Gathers an operation's one flat input from the parts of a request. */
export function inputReader(operation: Operation): (request: FastifyRequest) => Input {
  const { properties } = operation.input;
  const takesBody = placementOf(operation, "") === "body";
  const takesKey = "idempotencyKey" in properties;
  const pathFields = Object.keys(properties).filter((field) => placementOf(operation, field) === "path");

  return (request) => {
    const query = readQuery(request.url, properties);
    const body = readBody(request.body);
    for (const field in takesBody ? query : body) {
      throw invalidField(field, `does not belong in the ${takesBody ? "query string" : "body"} of this request`);
    }

    const input = takesBody ? body : query;
    for (const field of pathFields)
      add(input, field, typed(properties[field], (request.params as Record<string, string>)[field] ?? ""));
    const key = takesKey ? request.headers[IDEMPOTENCY_HEADER.toLowerCase()] : undefined;
    if (key !== undefined) add(input, "idempotencyKey", key);
    return input;
  };
}

function add(input: Input, field: string, value: unknown): void {
  if (Object.hasOwn(input, field) && (input[field] ?? value) !== value) throw invalidField(field, "is given twice");
  input[field] = value;
}

function readBody(body: unknown = {}): Input {
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Input;
  throw badRequest("The request body must be a JSON object.");
}

/** Ordinary parsers pass a bad escape through as text, which would silently name another resource. */
export function readQuery(url: string, schemas: Record<string, TSchema>): Input {
  const query: Input = {};
  const start = url.indexOf("?");
  if (start < 0) return query;
  for (const pair of url.slice(start + 1).split("&")) {
    if (pair === "") continue;
    const equals = pair.includes("=") ? pair.indexOf("=") : pair.length;
    const field = pair.slice(0, equals);
    const text = decode(field, pair.slice(equals + 1));
    if (schemas[field]?.type === "array") query[field] = [...((query[field] as string[]) ?? []), text];
    else add(query, field, typed(schemas[field], text));
  }
  return query;
}

function decode(field: string, text: string): string {
  try {
    return /[%+]/.test(text) ? decodeURIComponent(text.replaceAll("+", " ")) : text;
  } catch {
    throw invalidField(field, "is not valid percent-encoded UTF-8");
  }
}

/** Text that is not of the field's type stays text, for validation to refuse by name. */
function typed(schema: TSchema | undefined, text: string): unknown {
  if (!schema?.type || schema.type === "string") return text;
  if (schema.type === "boolean" && text === "") return true;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
