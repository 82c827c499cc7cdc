import type { OperationName } from "@threadline/contracts";
import type { Invoke } from "../operations/invoke.ts";
import type { PayloadTurns } from "./payload-turns.ts";
import { MAX_BODY_BYTES } from "./webhook-receiver.ts";

const RETRIES: ReadonlySet<OperationName> = new Set(["retryGitHubDelivery", "retryGitHubQuarantined"] as const);

/** A retry loads a stored payload of any size, so it takes its turn as the largest delivery would. */
export function retriesInTurn(invoke: Invoke, turns: PayloadTurns): Invoke {
  return (name, caller, input, response) =>
    RETRIES.has(name)
      ? turns(caller.workspace, MAX_BODY_BYTES, () => invoke(name, caller, input))
      : invoke(name, caller, input, response);
}
