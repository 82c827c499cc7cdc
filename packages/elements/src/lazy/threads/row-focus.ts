import type { LitElement } from "lit";

export function rowButtons(list: Element): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>(".summary")];
}

export function rowIdOf(target: EventTarget | null): string | undefined {
  return (target as Element | null)?.closest<HTMLElement>("li[data-id]")?.dataset.id;
}

export function moveFocusByKey(event: KeyboardEvent): void {
  const buttons = rowButtons(event.currentTarget as Element);
  const at = buttons.indexOf(event.target as HTMLElement);
  const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (at < 0 || next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  buttons[next]?.focus();
}

/** Call this before a render. A row that is moved keeps the focus, and one that goes hands it to the next. */
export async function keepRowFocus(panel: LitElement): Promise<void> {
  const row = panel.querySelector("li[data-id]:focus-within");
  if (!row) return;
  const focused = innermostFocus(document) as HTMLElement;
  const at = rowButtons(panel).findIndex((button) => row.contains(button));
  await panel.updateComplete;
  if (document.activeElement !== document.body) return;
  const buttons = rowButtons(panel);
  const heir = buttons.find((button) => row.contains(button)) ?? buttons[at] ?? buttons.at(-1);
  const target = focused.isConnected ? focused : (heir ?? panel.querySelector<HTMLElement>('[aria-pressed="true"]'));
  target?.focus({ preventScroll: true });
}

function innermostFocus({ activeElement }: DocumentOrShadowRoot): Element | null {
  return (activeElement?.shadowRoot && innermostFocus(activeElement.shadowRoot)) ?? activeElement;
}
