import { type Sign, tenantOf } from "../tenant.ts";

const TABLE = `${"|a".repeat(209)}|\n${"|-".repeat(209)}|\n${"a\n".repeat(305)}`;

/** One tenant posts 100 tables of 209 columns and 305 one-cell rows, then reads the inbox until the signal. */
export async function costlyMarkdown(url: string, sign: Sign, signal: AbortSignal): Promise<void> {
  const writer = await tenantOf(url, sign, "tables");
  const reader = await tenantOf(url, sign, "tables", "reader");
  const comment = { resourceType: "run", resourceId: "1", body: TABLE, mentions: ["reader"] };
  for (let posted = 0; posted < 100 && !signal.aborted; posted++) await writer.call("POST", "/comments", comment);
  while (!signal.aborted) await reader.call("GET", "/notifications?limit=100");
}
