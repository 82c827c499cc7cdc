import type { Context, WorkspaceView } from "@threadline/application";
import { isReadOnly, type Operation, type OperationName, operations } from "@threadline/contracts";
import { type Caller, type LogPosition, PermissionPolicy, type ThreadlineError } from "@threadline/domain";
import type { Admit } from "./admit.ts";
import { handlers } from "./handlers.ts";
import { LoadShedder } from "./load-shedder.ts";
import { validateInput } from "./validate-input.ts";
import type { WriteLimit } from "./write-limit.ts";

export interface Answer {
  output: unknown;
  /** A place in the log from before the output was read. Following from there misses nothing. */
  position?: LogPosition;
}

export type Invoke = (name: OperationName, caller: Caller, input: Record<string, unknown>) => Promise<Answer>;

export type TimingListener = (name: OperationName, outcome: string, seconds: number) => void;

/** The one path from a transport to a use case. */
export function createInvoke(
  context: Context,
  admit: Admit,
  limitWrites: WriteLimit,
  timings: TimingListener[],
): Invoke {
  const shedder = new LoadShedder();

  return async (name, caller, input) => {
    const operation: Operation = operations[name];
    const startedAt = performance.now();
    let outcome = "OK";
    try {
      shedder.enter(caller.workspace);
      const view = await (name === "deleteWorkspace" ? admit(caller).catch(unlessGone) : admit(caller));
      PermissionPolicy.assertGranted(caller, operation.permission);
      validateInput(operation.input, input);
      const isRead = isReadOnly(operation);
      if (!isRead) await limitWrites(caller);
      return {
        output: await handlers[name](context, caller, input as never, view as WorkspaceView),
        position: isRead ? view?.head : undefined,
      };
    } catch (error) {
      outcome = (error as ThreadlineError).name === "ThreadlineError" ? (error as ThreadlineError).code : "INTERNAL";
      throw error;
    } finally {
      shedder.leave(caller.workspace);
      for (const listener of timings) listener(name, outcome, (performance.now() - startedAt) / 1000);
    }
  };
}

/** Deleting a workspace can be repeated. */
function unlessGone(error: ThreadlineError): undefined {
  if (error.code !== "GONE") throw error;
}
