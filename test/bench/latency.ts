import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

export const LATENCIES = ["flush", "round-trip"] as const;

export type Latency = (typeof LATENCIES)[number];

const DELAY_MS = 2;

/** An address of the same database at which each flush, or each round trip, takes longer. */
export async function withLatency(postgresUrl: string, latency: Latency | undefined): Promise<string> {
  const url = new URL(postgresUrl);
  if (latency === "flush") url.searchParams.set("options", `-c commit_delay=${DELAY_MS * 1000} -c commit_siblings=0`);
  if (latency === "round-trip")
    url.host = `127.0.0.1:${await startDelayingProxy(url.hostname, Number(url.port || 5432))}`;
  return url.href;
}

async function startDelayingProxy(host: string, port: number): Promise<number> {
  const proxy = createServer({ noDelay: true }, (client) => {
    const database = connect({ host, port, noDelay: true });
    // Timers of one length fire in the order in which they were set.
    client.on("data", (chunk) => setTimeout(() => database.write(chunk), DELAY_MS));
    client.on("close", () => setTimeout(() => database.end(), DELAY_MS));
    database.pipe(client);
    for (const socket of [client, database]) socket.on("error", () => client.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return (proxy.address() as AddressInfo).port;
}
