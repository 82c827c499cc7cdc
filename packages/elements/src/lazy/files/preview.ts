import type { Session } from "@threadline/store";
import { element } from "../dom.ts";

const TAG = "threadline-preview";

// A margin does not reach through a panel that scrolls, which needs a margin of its own.
const NEAR = { rootMargin: "600px", scrollMargin: "600px" };

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) (target as Preview).setNear(isIntersecting);
}, NEAR);

/** An image's small version. It asks for its link only when it comes near the screen, and keeps what has loaded. */
class Preview extends HTMLElement {
  store!: ReturnType<Session["attachment"]>;
  readonly #image = element("img", { alt: "", decoding: "async" });
  #stop?: () => void;

  connectedCallback(): void {
    this.#image.onload = () => this.#finish();
    this.#image.onerror = () => this.store.renew();
    if (!this.contains(this.#image)) observer.observe(this);
  }

  disconnectedCallback(): void {
    observer.unobserve(this);
    this.setNear(false);
  }

  setNear(isNear: boolean): void {
    this.#stop?.();
    this.#stop = isNear && this.isConnected ? this.store.subscribe(() => this.#show()) : undefined;
    if (isNear) this.#show();
  }

  #show(): void {
    const { status, previewUrl } = this.store.getState();
    this.toggleAttribute("data-failed", status === "failed");
    // After a failure, the same link is worth trying again.
    if (!previewUrl) this.#image.removeAttribute("src");
    else if (previewUrl !== this.#image.src) this.#image.src = previewUrl;
  }

  #finish(): void {
    this.disconnectedCallback();
    this.removeAttribute("data-failed");
    this.replaceChildren(this.#image);
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, Preview);

export function preview(session: Session, id: string): HTMLElement {
  return Object.assign(document.createElement(TAG), { store: session.attachment(id) });
}
