import type { LitElement } from "lit";
import { focusedElement } from "./input/keys.ts";

/** Takes the focus into the card, and back to where it was when that closes. */
export class CardFocus {
  readonly #root: ParentNode;
  #shown?: unknown;
  #before?: HTMLElement;
  #stays = false;

  constructor(root: ParentNode) {
    this.#root = root;
  }

  /** For the next change of the card: the user has put the focus somewhere themselves. */
  leaveAlone(): void {
    this.#stays = true;
  }

  /** Call it after each render, with what the card shows. */
  async follow(shown: unknown): Promise<void> {
    const [last, stays] = [this.#shown, this.#stays];
    if (shown === last) return;
    this.#shown = shown;
    this.#stays = false;
    if (!last) this.#before = focusedElement();
    if (stays) return;
    const card = this.#root.querySelector<HTMLElement>(".sheet");
    if (!card) {
      const heir = this.#before?.isConnected ? this.#before : undefined;
      if (focusedElement() === document.body) heir?.focus({ preventScroll: true });
      return;
    }
    if (!card.matches(":focus-within")) card.focus({ preventScroll: true });
    const composer = card.querySelector<LitElement>("threadline-composer");
    await composer?.updateComplete;
    await composer?.renderRoot.querySelector<LitElement>("threadline-composer-view")?.updateComplete;
    composer?.focus();
  }
}
