import type { Claim } from "@threadline/domain";
import { type FoldResult, fold } from "./fold.ts";
import type { GitHubContext } from "./github-ports.ts";
import type { MirrorSession } from "./mirror-store.ts";
import type { MirrorEvent, Projection } from "./projections.ts";
import { scrubDeleted } from "./scrub.ts";

/** Decides what may be applied, both on arrival and in a replay. Quarantined input never reaches the log. */
export function isEligible(
  { registry }: GitHubContext,
  session: MirrorSession,
  event: Pick<MirrorEvent, "type" | "repositoryId">,
): boolean {
  return registry.has(event.type) && !session.removed.has(event.repositoryId ?? 0);
}

/** Nothing else writes the mirror's tables. It also erases deleted text from the stored payloads. */
export async function dispatch(
  { registry, payloads }: GitHubContext,
  session: MirrorSession,
  events: MirrorEvent[],
  runs: (projection: Projection) => boolean = () => true,
): Promise<FoldResult> {
  const claims: Claim[] = [];
  for (const event of events) {
    for (const projection of registry.get(event.type) ?? []) {
      if (!runs(projection)) continue;
      for (const claim of projection.apply(event)) {
        if (!projection.tables.includes(claim.table))
          throw new Error(`${projection.name} may not write ${claim.table}.`);
        claims.push(claim);
      }
    }
  }
  const folded = await fold(session, claims);
  await scrubDeleted(session, payloads, folded.deleted);
  return folded;
}
