import { toWireFormat } from "../../../load/http.ts";
import { aborted, deafConnection, type Sign } from "../tenant.ts";

/** A stranger sends 25 posts of 39 MB to an unknown workspace's GitHub receiver, and finishes none. */
export async function unfinishedDeliveries(url: string, _sign: Sign, signal: AbortSignal): Promise<void> {
  const body = Buffer.alloc(39_000_000, " ");
  const headers = {
    "content-type": "application/json",
    "content-length": String(body.length + 1),
    "x-hub-signature-256": `sha256=${"0".repeat(64)}`,
  };
  const head = toWireFormat(url, { method: "POST", path: "/github/webhook/nobody", headers });
  for (let post = 0; post < 25; post++) deafConnection(url, head, signal).write(body);
  await aborted(signal);
}
