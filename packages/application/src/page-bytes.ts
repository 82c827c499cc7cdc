export const PAGE_BYTES = 1024 * 1024;

// A control character is the worst case, as `\u0001`.
const MAX_BYTES_PER_CHARACTER = 6;
const MAX_NUMBER_BYTES = 25;

/** How many of the first items fit in a page as JSON. The first always does, so that paging moves on. */
export function countThatFit(items: readonly unknown[], room = PAGE_BYTES): number {
  // Most pages are far from full, and this shows it without serializing them.
  if (mostBytesOf(items) <= room) return items.length;
  let bytes = 0;
  for (const [index, item] of items.entries()) {
    bytes += Buffer.byteLength(JSON.stringify(item));
    if (bytes > room) return Math.max(1, index);
  }
  return items.length;
}

function mostBytesOf(value: object): number {
  let bytes = 3;
  if (Array.isArray(value)) for (const item of value) bytes += mostBytesOfField(item);
  else for (const key in value) bytes += mostBytesOfText(key) + mostBytesOfField(value[key as keyof object]);
  return bytes;
}

function mostBytesOfField(value: unknown): number {
  if (typeof value === "string") return mostBytesOfText(value);
  return typeof value === "object" && value !== null ? mostBytesOf(value) : MAX_NUMBER_BYTES;
}

function mostBytesOfText(text: string): number {
  return MAX_BYTES_PER_CHARACTER * text.length + 3;
}
