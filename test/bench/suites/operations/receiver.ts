import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Receiver {
  url: string;
  /** The settings that let a server deliver here. */
  env: Record<string, string>;
  /** Of the messages so far, oldest first. */
  messageIds: string[];
  stop(): void;
}

/** A webhook endpoint on loopback that accepts everything. */
export async function startReceiver(): Promise<Receiver> {
  const messageIds: string[] = [];
  const server = createServer((request, response) => {
    messageIds.push(String(request.headers["webhook-id"]));
    request.resume().on("end", () => response.writeHead(204).end());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    env: { THREADLINE_ENCRYPTION_KEY: randomUUID(), THREADLINE_WEBHOOK_ALLOWED_NETWORKS: "127.0.0.1/32" },
    messageIds,
    stop: () => void server.close(),
  };
}
