import type { ErrorBody } from "@threadline/contracts";
import { ThreadlineError } from "@threadline/domain";
import type { FastifyRequest } from "fastify";

/** What the caller is told. The cause of a fault on our side goes to the log alone, under the request's id. */
export function errorBodyOf(error: unknown, request: FastifyRequest): ErrorBody {
  if (error instanceof ThreadlineError) {
    if (error.cause) request.log.warn({ err: error.cause }, error.message);
    return { code: error.code, message: error.message, data: error.data };
  }
  request.log.error({ err: error }, "Request failed");
  const message = `Something went wrong on the server. Its log has the cause, under request ${request.id}.`;
  return { code: "INTERNAL", message, data: { requestId: request.id } };
}
