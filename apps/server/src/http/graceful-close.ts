import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

/** Returns a function that finishes the running requests and closes idle connections, which would keep the server open. */
export function gracefulClose(app: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on("connection", (socket: Socket) => {
    sockets.add(socket.once("close", () => sockets.delete(socket)));
  });

  return async () => {
    const sweep = setInterval(() => {
      app.server.closeIdleConnections();
      // Node does not count a connection as idle until it has carried a request.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, 50);
    await app.close();
    clearInterval(sweep);
  };
}
