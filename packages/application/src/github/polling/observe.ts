import { hash } from "node:crypto";
import type { Claim } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { dispatch, isEligible } from "../dispatcher.ts";
import type { MirrorSession, NewEvent } from "../mirror-store.ts";
import { MalformedPayloadError, type Observation } from "../payload-reader.ts";
import type { MirrorEvent } from "../projections.ts";
import { quarantine } from "../quarantine.ts";
import type { PollingSession } from "./polling-ports.ts";
import { noteActivity, sightingKey } from "./tell-poller.ts";

export type Seen = Omit<Observation, "seq">;

export interface Observed {
  /** The claims of each one that was news. */
  news: Claim[][];
  duplicate: number;
  quarantined: number;
}

export interface ObserveOptions {
  /** Tell no stream and no webhook. */
  quiet?: boolean;
  sweepMark?: number;
}

interface Sighting extends Seen {
  key: string;
  digest: string;
}

// These differ from one read to the next, although the object does not.
const READING_FIELDS = ["sighted", "missed"];

/** Appends what REST has shown to the log, unless it shows nothing new, and applies it as the door would. */
export async function observe(
  context: Context,
  session: MirrorSession,
  seen: Seen[],
  { quiet, sweepMark }: ObserveOptions = {},
): Promise<Observed> {
  const polling = session.polling as PollingSession;
  const { sightings, quarantined } = await sift(context, session, seen);
  // After a probe the thing's next sighting is news, even if it looks as it did.
  await polling.forget(sightings.filter(({ type }) => type === "rest.probe").map(({ key }) => key));
  const isNews = await polling.sight(sightings, sweepMark);
  const news = sightings.filter((_, index) => isNews[index]);
  const counts = { duplicate: seen.length - quarantined - news.length, quarantined };
  if (news.length === 0) return { news: [], ...counts };

  const events = await log(context, session, news);
  const applied = events.filter(({ status }) => status === "applied");
  const folded = await dispatch(context.github, session, applied);
  const activity = applied.flatMap(({ type, claims }) => (type === "rest.user" ? [] : claims));
  await noteActivity(polling, activity);
  session.publish(quiet ? { ...folded, touched: [] } : folded, context.clock.now());
  return { news: events.map(({ claims }) => claims), ...counts };
}

/** Keeps the last look at each thing, and quarantines what cannot be read. */
async function sift(
  context: Context,
  session: MirrorSession,
  seen: Seen[],
): Promise<{ sightings: Sighting[]; quarantined: number }> {
  const sightings = new Map<string, Sighting>();
  let quarantined = 0;
  for (const { type, payload } of seen) {
    try {
      // Its place in the log is not known yet, and is no part of the digest.
      const { claims, about } = context.github.payloads.read({ type, payload, seq: 1 });
      if (about)
        sightings.set(`${type} ${about.id}`, { type, payload, key: sightingKey(about), digest: digestOf(claims) });
    } catch (error) {
      if (!(error instanceof MalformedPayloadError)) throw error;
      const timeless = { ...(payload as object), date: undefined };
      const body = Buffer.from(JSON.stringify(timeless));
      await quarantine(context, session, { type, payload: timeless, body, reason: error.message });
      quarantined += 1;
    }
  }
  return { sightings: [...sightings.values()], quarantined };
}

async function log({ github, clock, ids }: Context, session: MirrorSession, news: Seen[]): Promise<MirrorEvent[]> {
  const receivedAt = clock.now();
  const events: MirrorEvent[] = [];
  const stored: NewEvent[] = [];
  for (const { type, payload } of news) {
    const { repositoryId, claims } = github.payloads.read({ type, payload, seq: session.nextSeq() + events.length });
    const status = isEligible(github, session, { type, repositoryId }) ? "applied" : "ignored";
    const event = { type, status, repositoryId, receivedAt } as const;
    const texts = github.payloads.textsIn(type, payload);
    events.push({ ...event, claims });
    // By its id an import knows that it has it already.
    stored.push({ ...event, id: `rest:${ids.next()}`, payload: JSON.stringify(payload), texts, errors: [] });
  }
  await session.log(stored);
  return events;
}

/** Of what the mirror takes from an object. The rest of a payload, such as an embedded star count, keeps changing. */
function digestOf(claims: Claim[]): string {
  const fields = claims.map(({ id, fields }) => [id, fields]);
  return hash(
    "sha1",
    JSON.stringify(fields, (key, value) => (READING_FIELDS.includes(key) ? undefined : value)),
    "base64url",
  );
}
