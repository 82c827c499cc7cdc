import { ContextProvider } from "@lit/context";
import type { Client } from "@threadline/client";
import { type GetToken, type PresenceMode, type Session, SignIn } from "@threadline/store";
import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { loadPlacement } from "./common/float.ts";
import { Subscription } from "./common/subscription.ts";
import { providedContext } from "./common/view.ts";
import { defaultStrings, type Strings } from "./strings.ts";

/** Gives the elements inside it their session. */
export class ThreadlineProvider extends LitElement {
  static override properties = {
    url: {},
    token: {},
    presence: {},
    getToken: { attribute: false },
    strings: { attribute: false },
    session: { attribute: false },
  };
  static override styles = css`
    :host { display: contents; }
    :host([theme]) { --_themed: 100%; }
    :host([theme="light"]) { color-scheme: light; }
    :host([theme="dark"]) { color-scheme: dark; }
    :host([theme="auto"]) { color-scheme: light dark; }
  `;

  declare url?: string | undefined;
  declare token?: string | undefined;
  /** Replaces `token`. It is called again whenever its token is refused. */
  declare getToken?: GetToken | undefined;
  declare presence?: PresenceMode | undefined;
  declare strings?: Partial<Strings> | undefined;

  readonly #provider = new ContextProvider(this, { context: providedContext });
  readonly #signIn = new Subscription<SignIn>(this);
  #given?: Session;
  #watching?: AbortController;

  /** The one in use. Give it one of your own to share that, in place of `url` and a token. */
  get session(): Session | undefined {
    return this.#given ?? this.#signIn.store?.getState().session;
  }

  set session(session: Session | undefined) {
    this.#given = session;
  }

  /** For the host's own calls. */
  get client(): Client | undefined {
    return this.session?.client;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watching?.abort();
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const { url, getToken, presence } = this;
    const options = { url: url ?? "", token: this.token || undefined, getToken, presence };
    if (url == null || this.#given) this.#signIn.use(undefined);
    else if (this.#signIn.store) this.#signIn.store.configure(options);
    else if (options.token || getToken) this.#signIn.use(new SignIn(options));

    const { session } = this;
    const isNew = session !== this.#provider.value?.session;
    // A session of the host's keeps its own choice, unless one is made here.
    if (presence || changed.get("presence")) this.#given?.turnPresence(presence);
    if (isNew || this.#watching?.signal.aborted) this.#announceAccess(session);
    if (isNew || changed.has("strings")) {
      this.#provider.setValue(session && { session, strings: { ...defaultStrings, ...this.strings } });
    }
  }

  override render(): TemplateResult {
    return html`<slot @pointerover=${loadPlacement} @focusin=${loadPlacement}></slot>`;
  }

  #announceAccess(session: Session | undefined): void {
    this.#watching?.abort();
    if (!this.isConnected) return;
    this.#watching = new AbortController();
    session?.watch(this.#watching.signal, {
      onMissed: () => this.dispatchEvent(new Event("threadline-access-changed", { bubbles: true, composed: true })),
    });
  }
}
