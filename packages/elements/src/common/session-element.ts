import { ContextConsumer } from "@lit/context";
import type { Session, Store } from "@threadline/store";
import { LitElement, type PropertyValues } from "lit";
import { keepFocusInside } from "./focus.ts";
import { isField, keepKeysInside } from "./keys.ts";
import { followLanguage, localeOf } from "./language.ts";
import { isSameFields, providedContext, type View } from "./view.ts";

/** A view of one store. It subscribes while it is in a page, under a provider, with the same inputs. */
export abstract class SessionElement<Shown extends Store<object>> extends LitElement {
  protected view?: View;
  protected store?: Shown;
  readonly #consumer = new ContextConsumer(this, { context: providedContext, subscribe: true });
  #inputs: unknown[] = [];
  #work?: AbortController;

  constructor() {
    super();
    followLanguage(this);
  }

  /** A page that listens for keys on their way down sees only this element, and so can tell that the user is typing. */
  override get isContentEditable(): boolean {
    return isField(this.shadowRoot?.activeElement);
  }

  /** When one of these changes, there is a new store. */
  protected inputs(): unknown[] {
    return [];
  }

  protected abstract createStore(session: Session): Shown | undefined;

  /** For other work that lasts as long as the subscription. */
  protected start(_store: Shown, _signal: AbortSignal): void {}

  override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot() as ShadowRoot;
    keepKeysInside(root);
    keepFocusInside(root);
    return root;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.requestUpdate();
  }

  override willUpdate(_changed: PropertyValues): void {
    const provided = this.#consumer.value;
    const view = provided && { ...provided, locale: localeOf(this), hasPresence: provided.session.hasPresence };
    if (!view || !isSameFields(this.view, view)) this.view = view;

    const inputs = [provided?.session, ...this.inputs()];
    const isSame = inputs.every((input, index) => input === this.#inputs[index]);
    this.#inputs = inputs;
    if (!isSame) this.store = provided && this.createStore(provided.session);
    if (!isSame || !this.isConnected) this.#work?.abort();
    if (this.isConnected && this.store && provided && this.#work?.signal.aborted !== false) {
      this.#subscribe(provided.session, this.store);
    }
  }

  #subscribe(session: Session, store: Shown): void {
    this.#work = new AbortController();
    const { signal } = this.#work;
    for (const each of [session, store])
      signal.addEventListener(
        "abort",
        each.subscribe(() => this.requestUpdate()),
      );
    this.start(store, signal);
  }
}
