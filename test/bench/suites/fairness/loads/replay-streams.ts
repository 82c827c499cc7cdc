import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { type Sign, tenantOf } from "../tenant.ts";

const STREAMS = 100;
const CHANGES = 30_000;
const MENTIONS = 50;
const LINES_PER_EVENT = 4;

/** One tenant fills its log, then has 100 streams replay 30,000 changes over and over, until the signal. */
export async function replayStreams(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  // The service role sees everybody's notifications, so a few comments make many changes.
  const { call } = await tenantOf(url, sign, "replaying", "writer");
  const { changeCursor } = JSON.parse(await call("GET", "/me"));
  const mentions = Array.from({ length: MENTIONS }, (_, index) => `person-${index}`);
  const comment = { resourceType: "run", resourceId: "1", body: "Look at this.", mentions };
  for (let made = 0; made < CHANGES && !signal.aborted; made += MENTIONS) await call("POST", "/comments", comment);

  async function replay(sub: string, query: string): Promise<void> {
    const { headers } = await tenantOf(url, sign, "replaying", sub);
    const options = { headers, agent: false, signal: AbortSignal.any([signal]) };
    const request = get(`${url}/changes/stream?after=${changeCursor}${query}`, options).on("error", () => {});
    const [response] = (await once(request, "response")) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`A stream was answered with ${response.statusCode}.`);
    let lines = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
      if (lines >= CHANGES * LINES_PER_EVENT) return;
    }
  }

  const readers = Array.from({ length: STREAMS }, async (_, index) => {
    while (!signal.aborted) await replay(`reader-${index}`, index % 2 ? "&include=comment" : "");
  });
  await Promise.all(readers).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}
