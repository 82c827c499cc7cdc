/** Resolves after pending renders, and before the browser paints them. */
export function rendered(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => resolve()));
}

/** Keeps an element where it is on screen while things are put above it. Not every browser does so by itself. */
export async function holdingStill(anchor: Element | null, change: () => Promise<void>): Promise<void> {
  const before = anchor?.getBoundingClientRect().top;
  await change();
  await rendered();
  if (!anchor?.isConnected || before === undefined) return;
  scrollerOf(anchor)?.scrollBy({ top: anchor.getBoundingClientRect().top - before, behavior: "instant" });
}

function scrollerOf(element: Element): Element | null {
  for (
    let node: Node | null = element;
    node;
    node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host
  ) {
    if (
      node instanceof Element &&
      node.scrollHeight > node.clientHeight &&
      /auto|scroll/.test(getComputedStyle(node).overflowY)
    )
      return node;
  }
  return document.scrollingElement;
}
