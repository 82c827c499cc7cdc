import { Transform } from "node:stream";
import type { preParsingHookHandler, RequestPayload } from "fastify";
import { ByteBudget, overShare } from "./byte-budget.ts";
import { releaseWhenDone } from "./deadline.ts";

const BUDGET_BYTES = 32 * 1024 * 1024;
// A connection's own buffers take more than this.
const SMALL_BYTES = 16 * 1024;

/** Bounds the request bodies in memory, from their first bytes until they are answered. The caller must be known. */
export function bodyBudget(): preParsingHookHandler {
  const budget = new ByteBudget(BUDGET_BYTES);

  return (request, reply, payload, done) => {
    const { "content-length": length = 0, "transfer-encoding": encoding } = request.headers;
    if (!encoding && Number(length) <= SMALL_BYTES) return done();

    const { workspace } = request.threadlineCaller;
    const holding = budget.open(workspace);
    releaseWhenDone(reply, holding);
    let received = 0;
    const counted: RequestPayload & Transform = new Transform({
      transform(chunk: Buffer, _encoding, next) {
        if (reply.sent || request.raw.socket.destroyed) return next();
        received += chunk.length;
        // Fastify checks this against Content-Length, when a host decompresses bodies.
        counted.receivedEncodedLength = payload.receivedEncodedLength;
        if (received > SMALL_BYTES && !budget.hasRoom(workspace, chunk.length))
          return next(overShare("request bodies"));
        holding.add(chunk.length);
        next(null, chunk);
      },
    });
    // Fastify hears of an error while it reads the body, and one that comes at another time must not end the process.
    counted.on("error", () => {});
    payload.on("error", (error) => counted.destroy(error));
    done(null, payload.pipe(counted));
  };
}
