import { changeCursor } from "@threadline/application";
import { CHANGE_CURSOR_HEADER, isReadOnly, type Operation, operationEntries } from "@threadline/contracts";
import type { LogPosition } from "@threadline/domain";
import type { FastifyReply, preParsingHookHandler } from "fastify";
import type { Answer, Invoke } from "../operations/invoke.ts";
import { Serialized } from "../operations/serialized.ts";
import { operationSchema } from "./operation-schema.ts";
import { inputReader } from "./read-input.ts";
import type { TypedApp } from "./route-schemas.ts";
import { convertOnly } from "./validator-compilers.ts";

export function addOperationRoutes(app: TypedApp, invoke: Invoke, preParsing: preParsingHookHandler): void {
  for (const [name, operation] of operationEntries) {
    const readInput = inputReader(operation);
    app.route({
      method: operation.method,
      url: operation.path,
      schema: operationSchema(name, operation),
      validatorCompiler: convertOnly,
      config: { isReadOnly: isReadOnly(operation) },
      preParsing: operation.method === "GET" ? undefined : preParsing,
      async handler(request, reply) {
        return respond(reply, operation, await invoke(name, request.threadlineCaller, readInput(request), reply.raw));
      },
    });
  }
}

// All answers from one view of a workspace share its position.
const cursors = new WeakMap<LogPosition, string>();

/** Sets the status and the headers, and returns the body. */
function respond(reply: FastifyReply, operation: Operation, { output, position }: Answer): unknown {
  reply.header("cache-control", "private");
  if (position) reply.header(CHANGE_CURSOR_HEADER, cursorAt(position));
  if (!operation.output) return reply.code(204).send();
  reply.code(operation.status ?? 200);
  if (!(output instanceof Serialized)) return output;

  if (output.etag) reply.header("etag", output.etag);
  // The header may list several tags, and a compressing proxy marks them as weak.
  if (output.etag && reply.request.headers["if-none-match"]?.includes(output.etag)) return reply.code(304).send();
  reply.header("content-type", "application/json; charset=utf-8");
  return output.json;
}

function cursorAt(position: LogPosition): string {
  let cursor = cursors.get(position);
  if (!cursor) {
    cursor = changeCursor(position);
    cursors.set(position, cursor);
  }
  return cursor;
}
