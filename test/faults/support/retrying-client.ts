import { setTimeout as sleep } from "node:timers/promises";
import { type OperationName, operations } from "@threadline/contracts";
import { tokenFor } from "../../support/server.ts";
import { send } from "../../support/transports.ts";
import type { Fleet } from "./fleet.ts";

const MOST_ATTEMPTS = 1200;
const RETRY_MS = 50;

/** Sends a request again after a lost connection or a 503, and takes any other surprise as a failure. */
export async function retryingClient(fleet: Fleet, workspace: string) {
  const token = await tokenFor({ workspace, sub: "writer" });
  const tally = { answered: 0, retries: 0, longestWaitMs: 0 };

  function attempt(name: OperationName, input: object) {
    return send(fleet.nextUrl(), token, operations[name], input)
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => undefined);
  }

  /** Gives nothing for a tolerated status. `onRetry` is the one that says an earlier attempt had got through. */
  async function call(name: OperationName, input: object, tolerated: { always?: number; onRetry?: number } = {}) {
    const startedAt = Date.now();
    let answer: Awaited<ReturnType<typeof attempt>>;
    for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++, tally.retries++) {
      answer = await attempt(name, input);
      if (!answer || answer.status === 503) {
        await sleep(RETRY_MS);
        continue;
      }
      tally.answered++;
      tally.longestWaitMs = Math.max(tally.longestWaitMs, Date.now() - startedAt);
      if (answer.status < 300) return answer.text && JSON.parse(answer.text);
      if (answer.status === tolerated.always || (attempts > 0 && answer.status === tolerated.onRetry)) return undefined;
      throw new Error(`${name} got ${answer.status}: ${answer.text}`);
    }
    throw new Error(
      `${name} was not answered in ${MOST_ATTEMPTS} attempts. The last got: ${answer?.text ?? "no connection"}`,
    );
  }

  return { call, tally };
}
