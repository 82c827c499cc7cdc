import { IDEMPOTENCY_HEADER, type Operation, placementOf } from "@threadline/contracts";
import { badRequest, invalidField } from "@threadline/domain";
import type { FastifyRequest } from "fastify";

type Input = Record<string, unknown>;

/** Gathers an operation's one flat input from the parts of a request. */
export function inputReader(operation: Operation): (request: FastifyRequest) => Input {
  const takesBody = placementOf(operation, "") === "body";
  const takesKey = "idempotencyKey" in operation.input.properties;
  const pathFields = Object.keys(operation.input.properties).filter((name) => placementOf(operation, name) === "path");

  return (request) => {
    const query = request.query as Input;
    const body = readBody(request.body);
    const [input, unused] = takesBody ? [body, query] : [query, body];
    const [stray] = Object.keys(unused);
    if (stray !== undefined)
      throw invalidField(stray, `does not belong in the ${takesBody ? "query string" : "body"} of this request`);

    for (const field of pathFields) add(input, field, (request.params as Input)[field]);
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
