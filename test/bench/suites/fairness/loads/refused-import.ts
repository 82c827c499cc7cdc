import { setTimeout as sleep } from "node:timers/promises";
import { sendForText } from "../../../load/http.ts";
import { type Sign, tenantOf } from "../tenant.ts";

/** One tenant has an import refused part-way, on the pool of connections that others use, until the signal. */
export async function refusedImport(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  const { headers } = await tenantOf(url, sign, "refused");
  const body = `{"type":"header","version":99,"workspace":"any","exportedAt":"2020-01-01T00:00:00Z","head":0,"comments":0}\n${`{"body":"${"x".repeat(1_000)}"}\n`.repeat(8_000)}`;
  while (!signal.aborted) {
    await sendForText(url, { method: "POST", path: "/workspace/import", headers, body }).catch((error: Error) => {
      if (!error.message.includes("answered 400")) throw error;
    });
    await sleep(1_000);
  }
}
