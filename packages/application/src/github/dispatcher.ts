import { isItemKey } from "@threadline/domain";
import { type FoldResult, fold } from "./fold.ts";
import type { MirrorSession } from "./mirror-store.ts";
import type { PayloadReader } from "./payload-reader.ts";
import type { MirrorEvent, Projection, Registry } from "./projections.ts";

/** The one check on what may be applied, at the door and in a replay. Quarantined input never reaches the log. */
export function isEligible(
  session: MirrorSession,
  registry: Registry,
  event: Pick<MirrorEvent, "type" | "repositoryId">,
): boolean {
  return registry.has(event.type) && !session.removed.has(event.repositoryId ?? 0);
}

/** The one way into the mirror's tables. */
export function dispatch(
  session: MirrorSession,
  registry: Registry,
  events: MirrorEvent[],
  runs: (projection: Projection) => boolean = () => true,
): Promise<FoldResult> {
  const claims = [];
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
  return fold(session, claims);
}

/** Takes deleted things' text out of every stored payload. What is left replays to the same rows. */
export async function scrubDeleted(session: MirrorSession, payloads: PayloadReader, deleted: string[]): Promise<void> {
  if (deleted.length === 0) return;
  const keys = new Set(deleted);
  await session.rewrite(deleted, ({ type, payload: text }) => {
    const payload: unknown = JSON.parse(text);
    payloads.scrub(type, payload, keys);
    return { type, payload: JSON.stringify(payload), texts: payloads.textsIn(type, payload) };
  });
}

/** For a payload that is kept but not applied. */
export async function deletedAmong(session: MirrorSession, keys: string[]): Promise<string[]> {
  if (keys.length === 0) return [];
  const items = await session.load("items", keys.filter(isItemKey));
  const comments = await session.load("comments", keys);
  return [...items, ...comments].filter((row) => row.fields.deleted).map((row) => row.id);
}
