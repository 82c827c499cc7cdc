import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Which of a host's popups is open. One closes on Escape, on a click elsewhere and when the focus leaves it. */
export class Popup<Name extends string> implements ReactiveController {
  open?: Name;
  readonly #host: ReactiveControllerHost;
  #trigger?: HTMLElement;
  #listening?: AbortController;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  /** The trigger's parent holds the popup too. */
  async toggle(name: Name, event: Event): Promise<void> {
    const wasOpen = this.open === name;
    this.close(false);
    if (wasOpen) return;
    this.open = name;
    this.#trigger = event.currentTarget as HTMLElement;
    const around = this.#trigger.parentElement as HTMLElement;

    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const closeIfOutside = (other: Event): void => {
      if (!other.composedPath().includes(around)) this.close(false);
    };
    for (const type of ["pointerdown", "focusin"]) {
      for (const root of [document, around.getRootNode()]) root.addEventListener(type, closeIfOutside, { signal });
    }
    around.addEventListener("keydown", (key) => this.#onKey(key, around), { signal });
    await this.#host.updateComplete;
    around.querySelector<HTMLElement>(".popup[tabindex], .popup button")?.focus({ preventScroll: true });
  }

  close(refocus = true): void {
    if (refocus && this.open) this.#trigger?.focus();
    this.#listening?.abort();
    this.open = undefined;
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.close(false);
  }

  #onKey(event: KeyboardEvent, around: HTMLElement): void {
    if (event.key === "Escape") this.close();
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...around.querySelectorAll<HTMLElement>(".popup button")];
    items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  }
}
