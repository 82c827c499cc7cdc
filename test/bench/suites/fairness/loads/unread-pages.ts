import { toWireFormat } from "../../../load/http.ts";
import { aborted, deafConnection, type Sign, tenantOf } from "../tenant.ts";

/** One tenant posts 15 MB on a resource, asks for it on 60 connections and reads none of them. */
export async function unreadPages(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  const { headers, call } = await tenantOf(url, sign, "unread");
  const comment = { resourceType: "run", resourceId: "1", body: "語".repeat(10_000) };
  for (let posted = 0; posted < 500 && !signal.aborted; posted++) await call("POST", "/comments", comment);
  for (let reader = 0; reader < 60; reader++) {
    // Each has a limit of its own, so that they share no cached page. Several overflow the kernel's buffers.
    const path = `/comments?resourceType=run&resourceId=1&limit=${500 - reader}`;
    deafConnection(url, toWireFormat(url, { method: "GET", path, headers }).repeat(15), signal);
  }
  await aborted(signal);
}
