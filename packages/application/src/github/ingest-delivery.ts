import {
  badRequest,
  DeliveryPolicy,
  type DeliveryStatus,
  jsonProblem,
  PAYLOAD_JSON,
  ThreadlineError,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { dispatch, isEligible } from "./dispatcher.ts";
import type { Delivery, MirrorSession, NewEvent } from "./mirror-store.ts";
import { MalformedPayloadError, type Reading } from "./payload-reader.ts";
import { noteDelivery } from "./polling/tell-poller.ts";
import { publishEffects } from "./publish-effects.ts";
import { quarantine } from "./quarantine.ts";
import { scrubIfDeleted } from "./scrub.ts";

export interface Arrival {
  id: string;
  type: string;
  /** The payload's JSON. */
  body: Uint8Array;
}

export type DeliveryOutcome = DeliveryStatus | "duplicate";

interface Parsed {
  text: string;
  value: unknown;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Anything that has not been parsed before goes through this first. */
export function assertParsable(payload: Uint8Array): void {
  const problem = jsonProblem(payload, PAYLOAD_JSON);
  if (problem) throw new ThreadlineError("PAYLOAD_TOO_LARGE", `The payload ${problem}.`);
}

/** Stores a delivery and applies it, in one transaction. If that fails, stores it alone, to be tried again. */
export async function ingestDelivery(context: Context, workspace: string, arrival: Arrival): Promise<DeliveryOutcome> {
  const { mirror } = context.stores;
  const unlessDuplicate = <Result>(work: (session: MirrorSession, earlier?: Delivery) => Promise<Result>) =>
    mirror.transact(workspace, async (session): Promise<Result | "duplicate"> => {
      const earlier = await session.findDelivery(arrival.id);
      if (!earlier || !DeliveryPolicy.isDuplicateOf(earlier)) return work(session, earlier);
      session.count("duplicate", 1);
      return "duplicate";
    });

  const outcome = await unlessDuplicate((session, earlier) => applyDelivery(context, session, arrival, earlier)).catch(
    (error: Error) => unlessDuplicate((session, earlier) => storeForRetry(context, session, arrival, earlier, error)),
  );
  if (outcome instanceof MalformedPayloadError) {
    throw badRequest(`The delivery is quarantined: ${outcome.message}`, { reason: "quarantined" });
  }
  return outcome;
}

/** Returns the error of a malformed delivery, because throwing it would roll the quarantine back. */
async function applyDelivery(
  context: Context,
  session: MirrorSession,
  arrival: Arrival,
  earlier: Delivery | undefined,
): Promise<DeliveryOutcome | MalformedPayloadError> {
  const { github, clock } = context;
  const { id, type, body } = arrival;
  let parsed: Parsed | undefined;
  let reading: Reading;
  try {
    parsed = parse(body);
    reading = github.payloads.read({ type, payload: parsed.value, seq: session.nextSeq() });
  } catch (error) {
    if (!(error instanceof MalformedPayloadError)) throw error;
    const malformed = { type, deliveryId: id, body, payload: parsed?.value, reason: error.message };
    return (await quarantine(context, session, malformed)) ? error : "duplicate";
  }

  const { repositoryId } = reading;
  const status = isEligible(github, session, { type, repositoryId }) ? "applied" : "ignored";
  const { receivedAt = clock.now(), errors = [] } = earlier ?? {};
  const texts = github.payloads.textsIn(type, parsed.value);
  await record(session, earlier, { id, type, status, receivedAt, repositoryId, payload: parsed.text, texts, errors });

  if (status === "ignored") {
    await scrubIfDeleted(session, github.payloads, texts);
  } else {
    const folded = await dispatch(github, session, [{ ...reading, type, status, receivedAt }]);
    if (session.polling) await noteDelivery(session.polling, type, reading.claims, folded);
    publishEffects(session, folded);
  }
  return status;
}

async function storeForRetry(
  { clock, github }: Context,
  session: MirrorSession,
  { id, type, body }: Arrival,
  earlier: Delivery | undefined,
  error: Error,
): Promise<"pending"> {
  const at = clock.now();
  const receivedAt = earlier?.receivedAt ?? at;
  const retry = DeliveryPolicy.afterFailure(earlier?.errors ?? [], { at, message: error.message });
  const { text, value } = parse(body);
  const texts = github.payloads.textsIn(type, value);
  await record(session, earlier, { id, type, status: "pending", receivedAt, payload: text, texts, ...retry });
  await scrubIfDeleted(session, github.payloads, texts);
  return "pending";
}

async function record(session: MirrorSession, earlier: Delivery | undefined, event: NewEvent): Promise<void> {
  await session.log([event]);
  session.count(event.status, 1);
  if (earlier) session.count(earlier.status, -1);
}

function parse(body: Uint8Array): Parsed {
  try {
    const text = utf8.decode(body);
    return { text, value: JSON.parse(text) };
  } catch (error) {
    // The parser's own message would quote the payload.
    throw new MalformedPayloadError(`The payload is not ${error instanceof SyntaxError ? "JSON" : "UTF-8"}.`);
  }
}
