import assert from "node:assert/strict";
import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { pace } from "../../load/pace.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

const WARM_UP_SECONDS = 2;
export const TIMED_SECONDS = 7;

interface Fields {
  resourceId: string;
  mentions?: string[];
}

export interface Write extends Fields {
  sentAt: number;
  isTimed: boolean;
}

export interface Written {
  /** By comment id, with those of the warm-up. */
  writes: Map<string, Write>;
  perSecond: number;
  /** A latency counts against its target only at the rate that was asked for. */
  keptPace: boolean;
}

export async function writeSteadily(origin: string, rate: number, next: (random: Random) => Fields): Promise<Written> {
  const tokens = await Promise.all(Array.from({ length: 100 }, (_, index) => tokenFor(`writer-${index}`)));
  const random = seededRandom(19_700_103);
  const writes = new Map<string, Write>();

  async function write(isTimed: boolean): Promise<void> {
    const fields = next(random);
    const input = { resourceType: RESOURCE_TYPE, body: commentBody(random), ...fields };
    const exchange = exchangeOf(random.pick(tokens), "createComment", input);
    const sentAt = performance.now();
    const comment = await send(origin, exchange);
    assert.equal(comment.body, input.body);
    writes.set(comment.id, { ...fields, sentAt, isTimed });
  }

  await pace(rate, WARM_UP_SECONDS, () => write(false));
  const perSecond = await pace(rate, TIMED_SECONDS, () => write(true));
  return { writes, perSecond, keptPace: perSecond >= rate * 0.98 };
}
