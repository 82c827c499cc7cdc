import { type Claim, itemRefOf } from "@threadline/domain";
import type { FoldResult } from "../fold.ts";
import type { EnrichmentTarget, PollingSession, Task } from "./polling-ports.ts";

/** Call this only for events that have just been logged, because a replayed event is not new activity. */
export function noteActivity(polling: PollingSession, claims: Claim[]): Promise<void> {
  const latest = new Map<string, EnrichmentTarget & { at: number }>();
  for (const { table, id, fields } of claims) {
    if (table !== "actors" && table !== "repositories") continue;
    const at = Math.max(fields.lastSeenAt ?? 0, latest.get(table + id)?.at ?? 0);
    latest.set(table + id, { table, id, at });
  }
  return polling.noteActivity([...latest.values()]);
}

export function digestKey({ table, id }: Pick<Claim, "table" | "id">): string {
  return table === "items" || table === "comments" ? id : `${table} ${id}`;
}

/** After a webhook, the poller logs its next read of those rows, and reads again any that are in conflict. */
export async function noteDelivery(
  polling: PollingSession,
  type: string,
  claims: Claim[],
  { conflicts }: FoldResult,
): Promise<void> {
  const about = claims.filter(
    ({ table }) => table === "items" || table === "comments" || type === "webhook.repository",
  );
  await polling.clearDigests(about.map(digestKey));
  await noteActivity(polling, claims);
  await polling.addTasks(conflicts.flatMap(rereadOf));
}

function rereadOf(claim: Claim): Task[] {
  if (claim.table === "items") return [{ ...itemRefOf(claim.id), target: "item" }];
  if (claim.table !== "comments" || !claim.fields.item) return [];
  return [{ ...itemRefOf(claim.fields.item), target: claim.fields.kind === "review" ? "reviews" : claim.id }];
}
