import type { Writable } from "node:stream";
import type { Context, WorkspaceView } from "@threadline/application";
import { contextsByView } from "@threadline/application";
import { isReadOnly, type Operation, type OperationName, operations } from "@threadline/contracts";
import { type Caller, type LogPosition, PermissionPolicy, type ThreadlineError } from "@threadline/domain";
import type { Admit, Admitted } from "./admit.ts";
import { handlers } from "./handlers.ts";
import { LoadShedder } from "./load-shedder.ts";
import { validateInput } from "./validate-input.ts";
import type { WriteLimit } from "./write-limit.ts";

export interface Answer {
  output: unknown;
  /** A place in the log from before the output was read. Following from there misses nothing. */
  position?: LogPosition;
}

/** A call that waits stops when its `response` closes. */
export type Invoke = (
  name: OperationName,
  caller: Caller,
  input: Record<string, unknown>,
  response?: Writable,
) => Promise<Answer>;

export type TimingListener = (name: OperationName, outcome: string, seconds: number) => void;

// The writer checks each caller too. These cannot succeed without it, so they spare a round trip.
const ADMITTED_BY_THEIR_WRITE = new Set<OperationName>(["createComment", "addReaction", "markResourceRead"]);

/** The one path from a transport to a use case. */
export function createInvoke(
  context: Context,
  admit: Admit,
  admitted: Admitted,
  limits: { writes: WriteLimit; presence: WriteLimit },
  timings: TimingListener[],
): Invoke {
  const shedder = new LoadShedder();
  const atView = contextsByView(context);

  async function run(
    name: OperationName,
    caller: Caller,
    input: Record<string, unknown>,
    view?: WorkspaceView,
  ): Promise<Answer> {
    const operation: Operation = operations[name];
    const current = view ? atView(view) : context;
    // A sync can make somebody a guest, whatever their token says.
    const { workspaceWide } = PermissionPolicy.requirementOf(operation.permission);
    PermissionPolicy.assertGranted(
      workspaceWide ? await current.access.viewerOf(caller) : caller,
      operation.permission,
    );
    validateInput(operation.input, input);
    const isRead = isReadOnly(operation);
    if (!isRead) await (operation.path === "/presence" ? limits.presence : limits.writes)(caller);
    const output = await handlers[name](current, caller, input as never, view as WorkspaceView);
    return { output, position: isRead ? view?.head : undefined };
  }

  return async (name, caller, input) => {
    const startedAt = performance.now();
    let outcome = "OK";
    try {
      shedder.enter(caller.workspace);
      if (ADMITTED_BY_THEIR_WRITE.has(name) && admitted.has(caller)) {
        // Somebody who may not come in learns that, and nothing else, whatever was wrong with their request.
        return await run(name, caller, input).catch((error) => admit(caller).then(() => Promise.reject(error)));
      }
      const admission = admit(caller, isReadOnly(operations[name]) ? "read" : "write");
      return await run(
        name,
        caller,
        input,
        await (name === "deleteWorkspace" ? admission.catch(unlessGone) : admission),
      );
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
