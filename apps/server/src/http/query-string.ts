import { invalidField } from "@threadline/domain";

/** Ordinary parsers pass a bad escape through as text, which would silently name another resource. */
export function parseQuery(url: string): Record<string, string | string[]> {
  const query: Record<string, string | string[]> = {};
  const start = url.indexOf("?");
  if (start < 0) return query;
  for (const pair of url.slice(start + 1).split("&")) {
    if (pair === "") continue;
    const equals = pair.includes("=") ? pair.indexOf("=") : pair.length;
    const field = pair.slice(0, equals);
    const text = decode(field, pair.slice(equals + 1));
    const earlier = Object.hasOwn(query, field) ? query[field] : undefined;
    if (Array.isArray(earlier)) earlier.push(text);
    else query[field] = earlier === undefined ? text : [earlier, text];
  }
  return query;
}

function decode(field: string, text: string): string {
  try {
    return /[%+]/.test(text) ? decodeURIComponent(text.replaceAll("+", " ")) : text;
  } catch {
    throw invalidField(field, "is not valid percent-encoded UTF-8");
  }
}
