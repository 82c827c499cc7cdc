import { hash } from "node:crypto";
import type { Claim } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { dispatch, isEligible, scrubDeleted } from "../dispatcher.ts";
import type { MirrorSession } from "../mirror-store.ts";
import { MalformedPayloadError, type Observation } from "../payload-reader.ts";
import { quarantine } from "../quarantine.ts";
import { noteActivity, sightingKey } from "./news.ts";
import type { PollingSession } from "./polling-ports.ts";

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

// These differ from one read to the next, although the object does not.
const READING_FIELDS = ["sighted", "missed"];

/** Appends what REST has shown to the log, unless it shows nothing new, and applies it as the door would. */
export async function observe(
  context: Context,
  session: MirrorSession,
  seen: Seen[],
  options: ObserveOptions = {},
): Promise<Observed> {
  const { payloads, registry } = context.github;
  const polling = session.polling as PollingSession;
  const sightings = new Map<string, Seen & { key: string; digest: string }>();
  let quarantined = 0;

  for (const { type, payload } of seen) {
    try {
      const { claims, about } = payloads.read({ type, payload, seq: 1 });
      if (about)
        sightings.set(`${type} ${about.id}`, { type, payload, key: sightingKey(about), digest: digestOf(claims) });
    } catch (error) {
      if (!(error instanceof MalformedPayloadError)) throw error;
      const timeless = { ...(payload as object), date: undefined };
      await quarantine(context, session, {
        type,
        payload: timeless,
        body: Buffer.from(JSON.stringify(timeless)),
        reason: error.message,
      });
      quarantined += 1;
    }
  }

  const all = [...sightings.values()];
  // After a probe the thing's next sighting is news, even if it looks as it did.
  await polling.forget(all.filter(({ type }) => type === "rest.probe").map(({ key }) => key));
  const isNews = await polling.sight(all, options.sweepMark);
  const receivedAt = context.clock.now();
  const events = all
    .filter((_, index) => isNews[index])
    .map(({ type, payload }, index) => {
      const reading = payloads.read({ type, payload, seq: session.nextSeq() + index });
      const status = isEligible(session, registry, { type, ...reading }) ? ("applied" as const) : ("ignored" as const);
      return { ...reading, type, payload, status, receivedAt };
    });

  if (events.length > 0) {
    await session.log(
      events.map(({ type, payload, status, repositoryId }) => {
        const texts = payloads.textsIn(type, payload);
        // By this an import knows what it has already.
        const id = `rest:${context.ids.next()}`;
        return { id, type, status, repositoryId, receivedAt, payload: JSON.stringify(payload), texts, errors: [] };
      }),
    );
    const applied = events.filter(({ status }) => status === "applied");
    const folded = await dispatch(session, registry, applied);
    await scrubDeleted(session, payloads, folded.deleted);
    await noteActivity(
      polling,
      applied.flatMap(({ type, claims }) => (type === "rest.user" ? [] : claims)),
    );
    session.publish(options.quiet ? { ...folded, touched: [] } : folded, receivedAt);
  }
  return {
    news: events.map(({ claims }) => claims),
    duplicate: seen.length - quarantined - events.length,
    quarantined,
  };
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
