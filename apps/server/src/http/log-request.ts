import type { FastifyReply, FastifyRequest } from "fastify";

const SLOW_MS = 1_000;

/** Names the route's pattern and never the URL, which can hold a search or a misplaced token. */
export function logRequest(request: FastifyRequest, reply: FastifyReply, done: () => void): void {
  const { method } = request;
  const { statusCode: status, elapsedTime } = reply;
  const isRoutine = method === "GET" && status < 400 && elapsedTime < SLOW_MS;
  if (!isRoutine || request.log.level === "debug") {
    const line = { method, route: request.routeOptions.url, status, ms: Math.round(elapsedTime) };
    request.log[isRoutine ? "debug" : "info"](line, "request");
  }
  done();
}
