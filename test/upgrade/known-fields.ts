import type { Answer, Exchange, Json } from "./exchange.ts";

/**
 * Gives a function that takes out of an answer the fields which no recorded answer of that operation has.
 * `toMatchObject` would not do: it lets an unread notification gain `readAt`, and a last page `nextCursor`.
 */
export function keepingKnownFields(recorded: Exchange[]) {
  const known = new Set(recorded.flatMap(({ request, answer }) => pathsIn(answer, request.operation)));

  function keep(value: Json, path: string): Json {
    if (Array.isArray(value)) return value.map((entry) => keep(entry, path));
    if (!isPlainObject(value)) return value;
    const fields = Object.keys(value).filter((field) => known.has(`${path}.${field}`));
    return Object.fromEntries(fields.map((field) => [field, keep(value[field], `${path}.${field}`)]));
  }

  return (operation: string, answer: Answer): Answer => keep(answer, operation);
}

function pathsIn(value: Json, path: string): string[] {
  if (Array.isArray(value)) return [path, ...value.flatMap((entry) => pathsIn(entry, path))];
  if (!isPlainObject(value)) return [path];
  return [path, ...Object.keys(value).flatMap((field) => pathsIn(value[field], `${path}.${field}`))];
}

function isPlainObject(value: Json): boolean {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
