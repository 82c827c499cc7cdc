import type { Socket } from "node:net";
import type { FastifyReply } from "fastify";
import type { Holding } from "./byte-budget.ts";

/** How long a client may take over a body that we hold in memory, or stall in a download. */
export const CLIENT_DEADLINE_MS = 60_000;

// A pipelined response is never told that its connection closed, so the connection is watched too.
const releasesOf = new WeakMap<Socket, Set<() => void>>();

/** Releases a holding when its answer has left. At the deadline, it drops a client that is still sending or reading. */
export function releaseWhenDone(reply: FastifyReply, holding: Holding): void {
  const { raw: request } = reply.request;
  const { socket } = request;
  const deadline = setTimeout(() => {
    if (request.complete === false || reply.raw.writableLength > 0) socket.destroy();
  }, CLIENT_DEADLINE_MS).unref();
  releaseAtEnd(reply, {
    release() {
      clearTimeout(deadline);
      holding.release();
    },
  });
}

/** The same without a deadline. */
export function releaseAtEnd({ raw: response, request }: FastifyReply, holding: Pick<Holding, "release">): void {
  const { socket } = request.raw;
  const releases = releasesOf.get(socket) ?? watch(socket);
  const release = (): void => {
    releases.delete(release);
    holding.release();
  };
  releases.add(release);
  if (socket.destroyed) release();
  else response.once("finish", release);
}

function watch(socket: Socket): Set<() => void> {
  const releases = new Set<() => void>();
  releasesOf.set(socket, releases);
  socket.once("close", () => {
    for (const release of releases) release();
  });
  return releases;
}
