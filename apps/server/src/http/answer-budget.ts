import type { FastifyInstance } from "fastify";
import { ByteBudget, overShare } from "./byte-budget.ts";
import { releaseWhenDone } from "./deadline.ts";

const BUDGET_BYTES = 48 * 1024 * 1024;
// A refusal would save little over an answer of this size.
const SMALL_BYTES = 16 * 1024;

/** Bounds the answers that wait in memory for slow readers. Those that the network takes at once are not counted. */
export function budgetAnswers(app: FastifyInstance): void {
  const budget = new ByteBudget(BUDGET_BYTES);

  app.addHook("onSend", (request, reply, payload, done) => {
    const workspace: string | undefined = request.threadlineCaller?.workspace;
    if (workspace === undefined || !(typeof payload === "string" || Buffer.isBuffer(payload))) return done();
    if (budget.isOverShare(workspace)) {
      // A pipelined answer has no socket yet, and even a refusal would wait in memory behind those before it.
      if (!reply.raw.socket) request.raw.socket.destroy();
      // A write has been stored by now, so its caller is told so.
      const isWrite = request.routeOptions.config.isReadOnly === false;
      if (payload.length > SMALL_BYTES && reply.statusCode < 400 && !isWrite) {
        reply.removeHeader("etag").removeHeader("content-type");
        return done(overShare("unread answers"));
      }
    }

    // This writes the answer, so whatever is buffered afterwards waits for its reader.
    done();
    if (reply.raw.writableLength === 0 || request.raw.socket.destroyed) return;
    const holding = budget.open(workspace);
    holding.add(Buffer.byteLength(payload));
    releaseWhenDone(reply, holding);
  });
}
