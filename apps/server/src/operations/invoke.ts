import { type Context, recordProfile } from "@threadline/application";
import { isReadOnly, type Operation, type OperationName, operations } from "@threadline/contracts";
import { type Caller, PermissionPolicy } from "@threadline/domain";
import type { Handlers } from "./handlers.ts";
import { validateInput } from "./validate-input.ts";
import type { WriteLimit } from "./write-limit.ts";

export type Invoke = (name: OperationName, caller: Caller, input: Record<string, unknown>) => Promise<unknown>;

/** The one path from a transport to a use case. */
export function createInvoke(context: Context, handlers: Handlers, limitWrites: WriteLimit): Invoke {
  // A remembered token keeps its Caller, so this happens once for each token and not for each request.
  const recorded = new WeakSet<Caller>();

  return async (name, caller, input) => {
    if (!recorded.has(caller)) {
      await recordProfile(context, caller);
      recorded.add(caller);
    }
    const operation: Operation = operations[name];
    PermissionPolicy.assertGranted(caller, operation.permission);
    validateInput(operation.input, input);
    if (!isReadOnly(operation)) await limitWrites(caller);
    return handlers[name](context, caller, input as never);
  };
}
