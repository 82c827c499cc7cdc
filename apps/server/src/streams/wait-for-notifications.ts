import { finished, Writable } from "node:stream";
import type { Output } from "@threadline/contracts";
import { type Caller, ResourceAccessPolicy } from "@threadline/domain";
import type { Answer, Invoke } from "../operations/invoke.ts";
import { Serialized } from "../operations/serialized.ts";
import type { StreamHub } from "./stream-hub.ts";

const NO_RESOURCES = ResourceAccessPolicy.scopeOf([]);

/** Lets a list of notifications wait. It does so outside `invoke`, so as to take none of the room for requests in hand. */
export function withWaiting(invoke: Invoke, streams: StreamHub): Invoke {
  return (name, caller, input, response) =>
    name === "listNotifications" && input.wait
      ? waitForAny(streams, caller, input, () => invoke(name, caller, input), response)
      : invoke(name, caller, input);
}

/** It listens on a stream of the caller's own, and so has a stream's limits, and ends when that would. */
async function waitForAny(
  streams: StreamHub,
  caller: Caller,
  input: Record<string, unknown>,
  list: () => Promise<Answer>,
  response?: Writable,
): Promise<Answer> {
  let answer = await list();
  if (hasAny(answer)) return answer;

  let wake = (): void => {};
  const signs = new Writable({
    write(_frame, _encoding, done) {
      wake();
      done();
    },
  }).on("close", () => wake());
  const deadline = setTimeout(() => signs.destroy(), Number(input.wait) * 1000);
  // Otherwise a caller that keeps hanging up would use up its streams.
  if (response) finished(response, () => signs.destroy());
  try {
    await streams.open({ caller, chosen: NO_RESOURCES }, () => signs);
    for (;;) {
      // The listener comes first, so that what arrives during the read is not missed.
      const sign = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const isLast = signs.destroyed;
      answer = await list();
      if (isLast || hasAny(answer)) return answer;
      await sign;
    }
  } finally {
    clearTimeout(deadline);
    signs.destroy();
  }
}

function hasAny({ output }: Answer): boolean {
  const inbox: Output<"listNotifications"> = output instanceof Serialized ? JSON.parse(String(output.json)) : output;
  return inbox.notifications.length > 0;
}
