import { type ThreadlineError, unavailable } from "@threadline/domain";
import { backOff, pause, type Send } from "./connection.ts";
import type { Sendable } from "./request.ts";

const LONGEST_WAIT_MS = 5_000;
// An answer that has begun may be large, and the link slow.
export const TIMEOUTS_FOR_BODY = 4;

interface Tries {
  signal: AbortSignal | undefined;
  retries: number | undefined;
  /** Whether it may be sent again when it is not known to have failed. */
  isRepeatable: boolean;
  isDeletion?: boolean;
  /** Is given each answer that is not a refusal. */
  read(response: Response): Promise<unknown>;
}

/** Sends a call, and sends it again if it may succeed later. */
export async function invoke(send: Send, call: Sendable, tries: Tries): Promise<unknown> {
  const { signal, retries: maxRetries = 3, isRepeatable, isDeletion, read } = tries;
  let mayHaveRun = false;

  for (let retries = 0; ; retries++) {
    try {
      const response = await send(call, signal);
      if (response.status === 204) return undefined;
      return await read(response).catch((error: unknown) => {
        throw signal?.aborted ? error : unavailable("The answer was cut short.", error);
      });
    } catch (error) {
      const { code, data } = error as ThreadlineError;
      // The try whose answer was lost has deleted it.
      if (mayHaveRun && code === "NOT_FOUND" && isDeletion) return undefined;
      const waitMs = code === "RATE_LIMITED" ? Number(data?.retryAfterSeconds) * 1000 : backOff(retries);
      const isWorthRetrying = code === "RATE_LIMITED" || (code === "UNAVAILABLE" && isRepeatable);
      if (!isWorthRetrying || retries >= maxRetries || !(waitMs <= LONGEST_WAIT_MS)) throw error;
      mayHaveRun ||= code === "UNAVAILABLE";
      await pause(waitMs, signal);
    }
  }
}
