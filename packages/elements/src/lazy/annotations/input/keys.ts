/** Ctrl+Alt+M, or ⌘+Option+M. Some keyboards type a letter with the first, and that is left to them. */
export function isCommentKey({ key, code, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return altKey && ((metaKey && code === "KeyM") || (ctrlKey && key.toLowerCase() === "m"));
}

export function focusedElement(root: DocumentOrShadowRoot = document): HTMLElement | undefined {
  const focused = root.activeElement as HTMLElement | null;
  return (focused?.shadowRoot && focusedElement(focused.shadowRoot)) ?? focused ?? undefined;
}
