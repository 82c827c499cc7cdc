import { hash } from "node:crypto";
import type { Context } from "../ports.ts";
import type { MirrorSession } from "./mirror-store.ts";
import { scrubIfDeleted } from "./scrub.ts";

export interface Malformed {
  type: string;
  deliveryId?: string;
  body: Uint8Array;
  /** Absent if the body is not JSON. */
  payload?: unknown;
  reason: string;
}

// Sorting the keys of a larger payload would hold up other requests, so it is known by its bytes.
const MAX_SORTED_BYTES = 256 * 1024;

/** Keeps input that can never be applied. Returns false if the same payload is there already. */
export async function quarantine(
  { github, clock }: Context,
  session: MirrorSession,
  { type, deliveryId, body, payload, reason }: Malformed,
): Promise<boolean> {
  const texts = github.payloads.textsIn(type, payload);
  const sorted = body.length <= MAX_SORTED_BYTES ? canonical(payload) : undefined;
  const entry = { hash: hash("sha256", sorted ?? body), type, deliveryId, reason, lastSeenAt: clock.now() };
  const isNew = await session.quarantine(entry, body, texts);
  if (deliveryId) session.count(isNew ? "quarantined" : "duplicate", 1);
  await scrubIfDeleted(session, github.payloads, texts);
  return isNew;
}

/** Gives the same text for the same value, whatever its spacing and order of keys. */
function canonical(payload: unknown): string | undefined {
  const sorted = (_key: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return JSON.stringify(payload, sorted);
  } catch {
    // The payload is nested too deeply to walk.
    return undefined;
  }
}
