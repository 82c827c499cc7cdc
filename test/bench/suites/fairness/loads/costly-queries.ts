import { sendForText } from "../../../load/http.ts";
import { type Sign, tenantOf } from "../tenant.ts";

const MEMBERS = 100_000;

async function importLines(url: string, headers: Record<string, string>, records: object[]): Promise<void> {
  const body = records.map((record) => JSON.stringify(record)).join("\n");
  await sendForText(url, { method: "POST", path: "/workspace/import", headers, body });
}

/** Returns the load: twelve searches at a time, in an empty workspace whose log an import has made very long. */
export async function longLogSearches(url: string, sign: Sign) {
  const { headers, call } = await tenantOf(url, sign, "long-log");
  await importLines(url, headers, [
    { type: "header", version: 2, workspace: "any", exportedAt: "2020-01-01T00:00:00Z", head: 1e9, comments: 0 },
    { type: "end", records: 1 },
  ]);
  return (signal: AbortSignal) => repeat(12, signal, () => call("GET", "/comments/search?q=absent"));
}

/** Returns the load: 300 suggestions at a time that match none of 100,000 members. */
export async function memberSuggestions(url: string, sign: Sign) {
  const { headers, call } = await tenantOf(url, sign, "many-members");
  const members = Array.from({ length: MEMBERS }, (_, n) => ({
    type: "member",
    subject: `u${n}`,
    name: `User ${n}`,
    asOf: 0,
  }));
  await importLines(url, headers, members);
  return (signal: AbortSignal) => repeat(300, signal, () => call("GET", "/members?q=absent"));
}

/** Returns the load: one deactivation after another, where 100,000 are deactivated already. */
export async function deactivations(url: string, sign: Sign) {
  const { headers, call } = await tenantOf(url, sign, "deactivating");
  const statuses = Array.from({ length: MEMBERS }, () => ({
    type: "memberStatus",
    key: crypto.randomUUID(),
    deactivated: true,
  }));
  await importLines(url, headers, statuses);
  let next = 0;
  return (signal: AbortSignal) => repeat(1, signal, () => call("DELETE", `/members/u${next++}`));
}

export async function repeat(atOnce: number, signal: AbortSignal, request: () => Promise<unknown>): Promise<void> {
  const loops = Array.from({ length: atOnce }, async () => {
    while (!signal.aborted) await request();
  });
  await Promise.all(loops);
}
