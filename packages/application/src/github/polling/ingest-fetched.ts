import { hash } from "node:crypto";
import type { Claim } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { dispatch, isEligible } from "../dispatcher.ts";
import type { MirrorSession, NewEvent } from "../mirror-store.ts";
import { MalformedPayloadError, type Observation } from "../payload-reader.ts";
import type { MirrorEvent } from "../projections.ts";
import { publishEffects } from "../publish-effects.ts";
import { quarantine } from "../quarantine.ts";
import type { Digest, PollingSession } from "./polling-ports.ts";
import { digestKey, noteActivity } from "./tell-poller.ts";

/** An object from a REST answer, wrapped as the log keeps it. */
export type Fetched = Omit<Observation, "seq">;

export interface Ingested {
  /** The claims of each object that has changed since it was last read. */
  changed: Claim[][];
  duplicate: number;
  quarantined: number;
}

export interface IngestOptions {
  /** Streams and outgoing webhooks are not told. */
  quiet?: boolean;
  sweepMark?: number;
}

type Digested = Fetched & Digest;

// These differ from one read to the next, although the object does not.
const READING_FIELDS = ["sighted", "missed"];

/** Logs the fetched objects that have changed, and applies them as it would a webhook. */
export async function ingestFetched(
  context: Context,
  session: MirrorSession,
  fetched: Fetched[],
  { quiet, sweepMark }: IngestOptions = {},
): Promise<Ingested> {
  const polling = session.polling as PollingSession;
  const { digested, quarantined } = await digestOrQuarantine(context, session, fetched);
  const changed = await recordDigests(polling, digested, sweepMark);
  const counts = { duplicate: fetched.length - quarantined - changed.length, quarantined };
  if (changed.length === 0) return { changed: [], ...counts };

  const events = await log(context, session, changed);
  const applied = events.filter(({ status }) => status === "applied");
  const folded = await dispatch(context.github, session, applied);
  const activity = applied.flatMap(({ type, claims }) => (type === "rest.user" ? [] : claims));
  await noteActivity(polling, activity);
  publishEffects(session, quiet ? { ...folded, touched: [] } : folded);
  return { changed: events.map(({ claims }) => claims), ...counts };
}

/** Of an object that was fetched twice, only the later copy is kept. */
async function digestOrQuarantine(
  context: Context,
  session: MirrorSession,
  fetched: Fetched[],
): Promise<{ digested: Digested[]; quarantined: number }> {
  const digested = new Map<string, Digested>();
  let quarantined = 0;
  for (const { type, payload } of fetched) {
    try {
      // Its place in the log is not known yet, and is no part of the digest.
      const { claims, about } = context.github.payloads.read({ type, payload, seq: 1 });
      if (about)
        digested.set(`${type} ${about.id}`, { type, payload, key: digestKey(about), digest: digestOf(claims) });
    } catch (error) {
      if (!(error instanceof MalformedPayloadError)) throw error;
      const undated = { ...(payload as object), date: undefined };
      const body = Buffer.from(JSON.stringify(undated));
      await quarantine(context, session, { type, payload: undated, body, reason: error.message });
      quarantined += 1;
    }
  }
  return { digested: [...digested.values()], quarantined };
}

/** Returns the objects whose digest differs from the stored one. */
async function recordDigests(polling: PollingSession, objects: Digested[], sweepMark?: number): Promise<Digested[]> {
  // A probe changes the row, so the object's next read must be applied even if it is the same as the last.
  const probes = objects.filter(({ type }) => type === "rest.probe");
  await polling.clearDigests(probes.map(({ key }) => key));

  const stored = await polling.loadDigests(objects.map(({ key }) => key));
  const digests = new Map(stored.map(({ type, key, digest }) => [`${type} ${key}`, digest]));
  const changed = objects.filter(({ type, key, digest }) => digests.get(`${type} ${key}`) !== digest);
  // A sweep marks the unchanged objects too, because it probes whatever it has not marked.
  await polling.saveDigests(sweepMark === undefined ? changed : objects, sweepMark);
  return changed;
}

async function log(
  { github, clock, ids }: Context,
  session: MirrorSession,
  changed: Fetched[],
): Promise<MirrorEvent[]> {
  const receivedAt = clock.now();
  const events: MirrorEvent[] = [];
  const stored: NewEvent[] = [];
  for (const { type, payload } of changed) {
    const { repositoryId, claims } = github.payloads.read({ type, payload, seq: session.nextSeq() + events.length });
    const status = isEligible(github, session, { type, repositoryId }) ? "applied" : "ignored";
    const event = { type, status, repositoryId, receivedAt } as const;
    const texts = github.payloads.textsIn(type, payload);
    events.push({ ...event, claims });
    // The id lets an import recognize an event that it has already.
    stored.push({ ...event, id: `rest:${ids.next()}`, payload: JSON.stringify(payload), texts, errors: [] });
  }
  await session.log(stored);
  return events;
}

/** Hashes only what the mirror takes, because the rest of a payload, such as a star count, keeps changing. */
function digestOf(claims: Claim[]): string {
  const fields = claims.map(({ id, fields }) => [id, fields]);
  return hash(
    "sha1",
    JSON.stringify(fields, (key, value) => (READING_FIELDS.includes(key) ? undefined : value)),
    "base64url",
  );
}
