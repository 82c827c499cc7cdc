import type { FastifyInstance } from "fastify";
import { CLIENT_DEADLINE_MS } from "./deadline.ts";

/**
 * Discards the rest of a body that was answered early, or the connection's next request would wait behind it for good.
 * Closing the connection instead could reset it before the client has read the answer.
 */
export function discardUnreadBodies(app: FastifyInstance): void {
  app.addHook("onResponse", ({ raw }, _reply, done) => {
    // An injected request has no `complete`, and no connection either.
    if (raw.complete === false) {
      const { socket } = raw;
      const deadline = setTimeout(() => raw.complete || socket.destroy(), CLIENT_DEADLINE_MS).unref();
      raw.once("close", () => clearTimeout(deadline));
      raw.unpipe().resume();
    }
    done();
  });
}
