import { type FastifyReply, type FastifyRequest, LogController } from "fastify";

declare module "fastify" {
  interface FastifyContextConfig {
    /** @internal Set on operations, some of which read by POST. */
    isReadOnly?: boolean;
  }
}

const SLOW_MS = 1_000;

/** Logs one line for each request. It names the route's pattern and never the URL, which can hold a search or a stray token. */
export class RequestLog extends LogController {
  constructor() {
    super({ disableRequestLogging: true });
  }

  override requestCompleted(err: Error | null | undefined, request: FastifyRequest, reply: FastifyReply): void {
    const { method, log } = request;
    const { statusCode: status, elapsedTime } = reply;
    const isRead = method === "GET" || request.routeOptions.config.isReadOnly;
    const isRoutine = isRead && status < 400 && elapsedTime < SLOW_MS && !err;
    if (isRoutine && log.level !== "debug") return;
    const line = {
      method,
      route: request.routeOptions.url,
      status,
      ms: Math.round(elapsedTime),
      err: err ?? undefined,
    };
    log[isRoutine ? "debug" : "info"](line, "request");
  }
}
