export const ANCHOR = "data-threadline-anchor";
export const POINTS = "data-threadline-points";

export function elementAt(node: Node): Element | null {
  return node instanceof Element ? node : node.parentElement;
}

/** Whether a node is in this content, and not in another resource's inside it. */
export function isIn(content: Element, node: Node): boolean {
  return elementAt(node)?.closest(content.localName) === content;
}

/** The nearest element around a node that the host has given an id. */
export function markedAround(content: Element, node: Node): Element | undefined {
  const marked = elementAt(node)?.closest(`[${ANCHOR}]:not([${ANCHOR}=""])`);
  return marked && isIn(content, marked) ? marked : undefined;
}

export function idOf(marked: Element): string {
  return marked.getAttribute(ANCHOR) as string;
}

/** What to call it in a label. */
export function nameOf(marked: Element): string {
  return (marked.ariaLabel ?? marked.getAttribute("alt") ?? marked.textContent).trim().slice(0, 80);
}
