import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback server that keeps what it is sent. Set `answer` to change how it responds. */
export async function startReceiver(answer: (response: ServerResponse) => unknown = (response) => response.end()) {
  const receiver = { url: "", port: 0, answer, requests: [] as { headers: IncomingHttpHeaders; body: string }[] };
  const server = createServer(async (request, response) => {
    receiver.requests.push({ headers: request.headers, body: await text(request) });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  receiver.port = (server.address() as AddressInfo).port;
  receiver.url = `http://127.0.0.1:${receiver.port}/hook`;
  return receiver;
}
