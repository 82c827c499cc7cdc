import { destination, type LogFn, type Logger, levels, pino } from "pino";
import type { Settings } from "./settings.ts";

const GATHER_MS = 50;

/** Lines are written off the request's path, and dropped if the reader falls 16 MB behind. */
export function createLog(level: Settings["logLevel"], fd = 1): Logger {
  // Routine lines are gathered, because a write for each costs a post a twentieth of its time.
  const lines = destination({ dest: fd, sync: false, minLength: 8_192, periodicFlush: GATHER_MS, maxLength: 16 << 20 });

  function logMethod(this: Logger, args: Parameters<LogFn>, method: LogFn, severity: number): void {
    method.apply(this, args);
    if (severity >= (levels.values.warn as number)) lines.flush();
  }

  return pino({ level, serializers: { err: describeError }, hooks: { logMethod } }, lines);
}

/** Only these fields: PostgreSQL's `detail` and `where` can quote a row, and so a comment. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause, code } = error as NodeJS.ErrnoException;
  return { name, code, message, stack, cause: cause ? describeError(cause) : undefined };
}
