import type { MirrorStore, NewEvent } from "@threadline/application";
import { payloadReader } from "@threadline/github";
import { WORKSPACE } from "../comments.ts";
import type { GitHubEvent, History } from "./events.ts";

const BATCH_BYTES = 2_000_000;

export interface PayloadSizes {
  least: number;
  most: number;
  total: number;
}

/** Logs events as the webhook endpoint would, but applies none. A replay does that. */
export async function seedLog(mirror: MirrorStore, history: History, count: number): Promise<PayloadSizes> {
  const sizes = { least: Number.POSITIVE_INFINITY, most: 0, total: 0 };
  for (let left = count; left > 0; ) {
    const batch: NewEvent[] = [];
    for (const full = sizes.total + BATCH_BYTES; left > 0 && sizes.total < full; left--) {
      const event = logged(history.next());
      const { length } = event.payload;
      sizes.least = Math.min(sizes.least, length);
      sizes.most = Math.max(sizes.most, length);
      sizes.total += length;
      batch.push(event);
    }
    await mirror.transact(WORKSPACE, (session) => {
      session.count("applied", batch.length);
      return session.log(batch);
    });
  }
  return sizes;
}

function logged({ deliveryId: id, name, payload, ...rest }: GitHubEvent): NewEvent {
  const type = `webhook.${name}`;
  const texts = payloadReader.textsIn(type, payload);
  return { id, type, ...rest, status: "applied", payload: JSON.stringify(payload), texts, errors: [] };
}
