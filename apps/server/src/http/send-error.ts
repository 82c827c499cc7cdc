import { badRequest, type ErrorCode, ThreadlineError } from "@threadline/domain";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { errorBodyOf } from "../operations/error-body.ts";

const STATUS_OF: Record<ErrorCode, number> = {
  BAD_REQUEST: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  GONE: 410,
  PAYLOAD_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
};

export function sendError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  // Fastify gives a validator's refusal a status code, so ours could be mistaken for one of its own.
  const refusal = error instanceof ThreadlineError ? error : fromFastify(error, request);
  const body = errorBodyOf(refusal ?? error, request);
  if (body.code === "UNAUTHENTICATED" && !reply.hasHeader("www-authenticate"))
    reply.header("www-authenticate", "Bearer");
  if (body.data?.retryAfterSeconds) reply.header("retry-after", body.data.retryAfterSeconds);
  reply.code(STATUS_OF[body.code]).header("cache-control", "private").header("x-request-id", request.id).send(body);
}

/** Puts Fastify's own refusals in our terms. */
function fromFastify(error: Partial<FastifyError>, request: FastifyRequest): ThreadlineError | undefined {
  switch (error.code) {
    case "FST_ERR_CTP_BODY_TOO_LARGE":
      return new ThreadlineError(
        "PAYLOAD_TOO_LARGE",
        `The request body must be at most ${request.routeOptions.bodyLimit} bytes.`,
      );
    case "FST_ERR_CTP_INVALID_MEDIA_TYPE":
      return badRequest('Send the body as JSON, with the header "Content-Type: application/json".');
    case "FST_ERR_BAD_URL":
      return badRequest("The path is not valid percent-encoded UTF-8.");
    default:
      return error.statusCode && error.statusCode < 500 ? badRequest(`${error.message}.`) : undefined;
  }
}
