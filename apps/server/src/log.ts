import { destination, type Logger, pino } from "pino";
import type { Settings } from "./settings.ts";

export function createLog(level: Settings["logLevel"], fd = 1): Logger {
  // Lines are gathered for a moment and written off the request's path. They are dropped if the reader falls 16 MB behind.
  return pino(
    { level, serializers: { err: describeError } },
    destination({ dest: fd, sync: false, minLength: 8_192, periodicFlush: 50, maxLength: 16 << 20 }),
  );
}

/** Only these fields: PostgreSQL's `detail` and `where` can quote a row, and so a comment. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause, code } = error as NodeJS.ErrnoException;
  return { name, code, message, stack, cause: cause ? describeError(cause) : undefined };
}
