import { badRequest } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { deletedAmong, dispatch, isEligible, scrubDeleted } from "./dispatcher.ts";
import type { Delivery, DeliveryStatus, MirrorSession, NewEvent } from "./mirror-store.ts";
import { MalformedPayloadError } from "./payload-reader.ts";
import { noteDelivery } from "./polling/news.ts";
import { quarantine } from "./quarantine.ts";

export interface Arrival {
  id: string;
  type: string;
  /** The payload's JSON. */
  body: Uint8Array;
}

export type DeliveryOutcome = DeliveryStatus | "duplicate";

const ERRORS_KEPT = 10;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Stores a delivery and applies it, in one transaction. If that fails, stores it alone, to be tried again. */
export async function ingestDelivery(context: Context, workspace: string, arrival: Arrival): Promise<DeliveryOutcome> {
  const { mirror } = context.stores;
  const unlessDuplicate = <Result>(work: (session: MirrorSession, earlier?: Delivery) => Promise<Result>) =>
    mirror.transact(workspace, async (session): Promise<Result | "duplicate"> => {
      const earlier = await session.findDelivery(arrival.id);
      if (!earlier || earlier.status === "pending") return work(session, earlier);
      session.count("duplicate", 1);
      return "duplicate";
    });

  const outcome = await unlessDuplicate((session, earlier) => admit(context, session, arrival, earlier)).catch(
    (error: Error) => unlessDuplicate((session, earlier) => defer(context, session, arrival, earlier, error)),
  );
  if (outcome instanceof MalformedPayloadError) {
    throw badRequest(`The delivery is quarantined: ${outcome.message}`, { reason: "quarantined" });
  }
  return outcome;
}

async function admit(
  context: Context,
  session: MirrorSession,
  arrival: Arrival,
  earlier: Delivery | undefined,
): Promise<DeliveryOutcome | MalformedPayloadError> {
  const { payloads, registry } = context.github;
  const { id, type, body } = arrival;
  let payload: unknown;
  try {
    const text = decode(body);
    payload = parse(text);
    const reading = payloads.read({ type, payload, seq: session.nextSeq() });
    const status = isEligible(session, registry, { type, ...reading }) ? "applied" : "ignored";
    const receivedAt = earlier?.receivedAt ?? context.clock.now();
    const texts = payloads.textsIn(type, payload);
    const { repositoryId } = reading;
    await record(session, earlier, {
      id,
      type,
      status,
      receivedAt,
      repositoryId,
      payload: text,
      texts,
      errors: earlier?.errors ?? [],
    });

    if (status === "ignored") {
      await scrubDeleted(session, payloads, await deletedAmong(session, texts));
    } else {
      const folded = await dispatch(session, registry, [{ ...reading, type, status, receivedAt }]);
      await scrubDeleted(session, payloads, folded.deleted);
      if (session.polling) await noteDelivery(session.polling, type, reading.claims, folded);
      session.publish(folded, context.clock.now());
    }
    return status;
  } catch (error) {
    if (!(error instanceof MalformedPayloadError)) throw error;
    const isNew = await quarantine(context, session, { type, deliveryId: id, body, payload, reason: error.message });
    return isNew ? error : "duplicate";
  }
}

async function defer(
  { clock, github }: Context,
  session: MirrorSession,
  { id, type, body }: Arrival,
  earlier: Delivery | undefined,
  error: Error,
): Promise<"pending"> {
  const at = clock.now();
  const errors = [...(earlier?.errors ?? []), { at, message: error.message.slice(0, 500) }].slice(-ERRORS_KEPT);
  // From a second, up to about five hours.
  const retryAt = new Date(Date.parse(at) + 1000 * 3 ** (errors.length - 1)).toISOString();
  const payload = decode(body);
  const texts = github.payloads.textsIn(type, parse(payload));
  await record(session, earlier, {
    id,
    type,
    status: "pending",
    receivedAt: earlier?.receivedAt ?? at,
    payload,
    texts,
    errors,
    retryAt,
  });
  await scrubDeleted(session, github.payloads, await deletedAmong(session, texts));
  return "pending";
}

async function record(session: MirrorSession, earlier: Delivery | undefined, event: NewEvent): Promise<void> {
  await session.log([event]);
  session.count(event.status, 1);
  if (earlier) session.count(earlier.status, -1);
}

function decode(body: Uint8Array): string {
  try {
    return utf8.decode(body);
  } catch {
    throw new MalformedPayloadError("The payload is not UTF-8.");
  }
}

// The parser's own message would quote the payload.
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new MalformedPayloadError("The payload is not JSON.");
  }
}
