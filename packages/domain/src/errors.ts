export const ERROR_CODES = [
  "BAD_REQUEST",
  "UNAUTHENTICATED",
  "FORBIDDEN",
  "NOT_FOUND",
  "CONFLICT",
  "GONE",
  "PAYLOAD_TOO_LARGE",
  "RATE_LIMITED",
  "UNAVAILABLE",
  "INTERNAL",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];
export type ErrorData = Record<string, unknown>;

/** A refusal whose message and data are meant for the caller. */
export class ThreadlineError extends Error {
  readonly code: ErrorCode;
  readonly data?: ErrorData;

  constructor(code: ErrorCode, message: string, data?: ErrorData, options?: ErrorOptions) {
    super(message, options);
    this.name = "ThreadlineError";
    this.code = code;
    this.data = data;
  }
}

type Refusal = (message: string, data?: ErrorData) => ThreadlineError;

function refusal(code: ErrorCode): Refusal {
  return (message, data) => new ThreadlineError(code, message, data);
}

export const badRequest: Refusal = refusal("BAD_REQUEST");
export const unauthenticated: Refusal = refusal("UNAUTHENTICATED");
export const forbidden: Refusal = refusal("FORBIDDEN");
export const notFound: Refusal = refusal("NOT_FOUND");
export const conflict: Refusal = refusal("CONFLICT");
export const gone: Refusal = refusal("GONE");

export function invalidField(field: string, problem: string, data?: ErrorData): ThreadlineError {
  return badRequest(`${field} ${problem}.`, { field, ...data });
}

export function unavailable(message: string, cause?: unknown): ThreadlineError {
  return new ThreadlineError("UNAVAILABLE", message, { retryAfterSeconds: 1 }, { cause });
}

export function workspaceGone(): ThreadlineError {
  return gone("This workspace has been deleted.");
}
