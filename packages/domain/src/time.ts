import { invalidField } from "./errors.ts";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)$/i;

/** Respells an ISO 8601 time in UTC. A time without an offset is ambiguous, and gives nothing. */
export function parseTime(text: string): string | undefined {
  const [, day = "", time, zone] = ISO_TIME.exec(text) ?? [];
  // Date would roll 30 February over into March.
  if (!zone || new Date(day).getUTCDate() !== Number(day.slice(8))) return undefined;
  const offset = /z/i.test(zone) ? "Z" : `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}`;
  const utc: string | null = new Date(`${day}T${time}${offset}`).toJSON();
  return utc && /^(?!0000)\d{4}-/.test(utc) ? utc : undefined;
}

export function assertTime(field: string, text: string): string {
  const time = parseTime(text);
  if (!time) throw invalidField(field, "must be an ISO 8601 time with an offset, such as 2030-01-31T09:30:00Z");
  return time;
}

/** Both times are ISO 8601. */
export function timeAfter(time: string, milliseconds: number): string {
  return new Date(Date.parse(time) + milliseconds).toISOString();
}
