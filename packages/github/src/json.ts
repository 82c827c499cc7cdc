import { MalformedPayloadError } from "@threadline/application";
import { isWebUrl } from "@threadline/domain";

// Each reader gives undefined, which claims nothing, for a key that is missing or not of the expected type.

export type Json = Record<string, unknown>;

const LAST_TIME = Date.UTC(9999, 0);

export function object(value: unknown): Json | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : undefined;
}

export function objects(value: unknown): Json[] | undefined {
  return Array.isArray(value) ? value.filter(object) : undefined;
}

/** The one place where projected text is cleaned: PostgreSQL can store neither NUL nor half a surrogate pair. */
export function text(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  return (value.includes("\0") ? value.replaceAll("\0", "\ufffd") : value).toWellFormed();
}

/** Null and empty are the same body. */
export function body(value: unknown): string | undefined {
  return value === null ? "" : text(value);
}

export function url(value: unknown): string | undefined {
  const cleaned = text(value);
  return cleaned && isWebUrl(cleaned) ? cleaned : undefined;
}

export function flag(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? value : undefined;
}

export function integer(value: unknown): number | undefined {
  return Number.isSafeInteger(value) ? (value as number) : undefined;
}

export function id(value: unknown): number | undefined {
  return Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : undefined;
}

/** ISO 8601 with an offset or, in a push's repository, epoch seconds. */
export function time(value: unknown): number | undefined {
  const isIso = typeof value === "string" && /^\d{4}-.*(?:Z|[+-]\d\d:?\d\d)$/.test(value);
  const milliseconds = isIso ? Date.parse(value) : typeof value === "number" ? Math.floor(value) * 1000 : 0;
  return milliseconds > 0 && milliseconds < LAST_TIME ? milliseconds : undefined;
}

/** An explicit null is a value. */
export function nullable<Value>(read: (value: unknown) => Value | undefined, value: unknown): Value | null | undefined {
  return value === null ? null : read(value);
}

export function part(payload: Json, name: string): Json {
  return required(object(payload[name]), name);
}

export function required<Value>(value: Value | undefined, path: string): Value {
  if (value === undefined) throw new MalformedPayloadError(`The payload has no usable ${path}.`);
  return value;
}
