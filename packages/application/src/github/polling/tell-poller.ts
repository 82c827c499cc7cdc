import { type Claim, itemRefOf } from "@threadline/domain";
import type { FoldResult } from "../fold.ts";
import type { PollingSession, Stub, Task } from "./polling-ports.ts";

/** Only for events that have just been logged: a replayed one is no sign of life. */
export function noteActivity(polling: PollingSession, claims: Claim[]): Promise<void> {
  const latest = new Map<string, Stub & { at: number }>();
  for (const { table, id, fields } of claims) {
    if (table !== "actors" && table !== "repositories") continue;
    const at = Math.max(fields.lastSeenAt ?? 0, latest.get(table + id)?.at ?? 0);
    latest.set(table + id, { table, id, at });
  }
  return polling.noteActivity([...latest.values()]);
}

export function sightingKey({ table, id }: Pick<Claim, "table" | "id">): string {
  return table === "items" || table === "comments" ? id : `${table} ${id}`;
}

/** What a webhook means for the poller. */
export async function noteDelivery(
  polling: PollingSession,
  type: string,
  claims: Claim[],
  { ties }: FoldResult,
): Promise<void> {
  const about = claims.filter(
    ({ table }) => table === "items" || table === "comments" || type === "webhook.repository",
  );
  await polling.forget(about.map(sightingKey));
  await noteActivity(polling, claims);
  await polling.addTasks(ties.flatMap(rereadOf));
}

function rereadOf(claim: Claim): Task[] {
  if (claim.table === "items") return [{ ...itemRefOf(claim.id), what: "item" }];
  if (claim.table !== "comments" || !claim.fields.item) return [];
  return [{ ...itemRefOf(claim.fields.item), what: claim.fields.kind === "review" ? "reviews" : claim.id }];
}
