/** Hands out a list a slice at a time, and lets other requests run between the slices. */
export async function* slicesOf<Item>(items: readonly Item[], size = 1_000): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await new Promise((resolve) => setImmediate(resolve));
    yield items.slice(start, start + size);
  }
}
