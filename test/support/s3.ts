import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { cleanUp } from "./cleanup.ts";
import { startSwift } from "./swift.ts";

let swift: ReturnType<typeof startSwift> | undefined;

/** The first in a test file starts the server. */
export async function newBucket() {
  if (!swift) {
    const starting = startSwift();
    swift = starting;
    cleanUp(async () => {
      swift = undefined;
      await (await starting).stop();
    });
  }
  return (await swift).newBucket();
}

export type Fault = (incoming: IncomingMessage, outgoing: ServerResponse, passOn: () => void) => unknown;

export const DOWN: Fault = (incoming) => incoming.socket.destroy();
export const HANGING: Fault = () => {};

/** Another address of a bucket, whose requests go to `fault` while that is set. */
export async function faultyWayTo(bucketUrl: string) {
  const { origin, pathname } = new URL(bucketUrl);
  const server = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const passOn = () => {
      const { expect: _answered, ...rest } = headers;
      const onward = request(origin + url, { method, headers: rest, agent: false }, (answer) =>
        pipeline(answer, outgoing.writeHead(answer.statusCode as number, answer.headers), () => {}),
      );
      pipeline(incoming, onward, (error) => error && outgoing.destroy());
    };
    way.requests += 1;
    if (way.fault) way.fault(incoming, outgoing, passOn);
    else passOn();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  const way = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${pathname}`,
    fault: undefined as Fault | undefined,
    requests: 0,
    /** Ends the fault, and the requests that it holds. */
    mend() {
      way.fault = undefined;
      server.closeAllConnections();
    },
  };
  return way;
}
