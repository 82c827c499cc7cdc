import { ContextConsumer } from "@lit/context";
import { LitElement, type PropertyValues } from "lit";
import { type Session, sessionContext } from "./session.ts";

/** An element that is at work while it is in a page, under a provider, with the same inputs. */
export abstract class SessionElement extends LitElement {
  readonly #consumer = new ContextConsumer(this, { context: sessionContext, subscribe: true });
  #inputs: unknown[] = [];
  #stop?: () => void;

  protected get session(): Session | undefined {
    return this.#consumer.value;
  }

  /** When one of these changes, the work stops and starts again. */
  protected inputs(): unknown[] {
    return [];
  }

  /** Returns the function that stops the work. */
  protected abstract start(session: Session): (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#restart([]);
  }

  override willUpdate(_changed: PropertyValues): void {
    const inputs = this.isConnected && this.session ? [this.session, ...this.inputs()] : [];
    if (inputs.length !== this.#inputs.length || inputs.some((input, index) => input !== this.#inputs[index]))
      this.#restart(inputs);
  }

  #restart(inputs: unknown[]): void {
    this.#stop?.();
    this.#inputs = inputs;
    this.#stop = inputs.length > 0 && this.session ? this.start(this.session) : undefined;
  }
}
