import { ContextProvider } from "@lit/context";
import { type Client, createClient } from "@threadline/client";
import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { Session, sessionContext } from "./session/session.ts";
import { defaultStrings, type Strings } from "./strings.ts";

/** Gives the elements inside it their client and their one stream. */
export class ThreadlineProvider extends LitElement {
  static override properties = { url: {}, token: {}, getToken: { attribute: false }, strings: { attribute: false } };
  static override styles = css`
    :host { display: contents; }
    :host([theme="light"]) { color-scheme: light; }
    :host([theme="dark"]) { color-scheme: dark; }
    :host([theme="auto"]) { color-scheme: light dark; }
  `;

  declare url?: string;
  declare token?: string;
  /** Replaces `token`. It is called again whenever its token is refused. */
  declare getToken?: () => string | undefined | Promise<string | undefined>;
  declare strings?: Partial<Strings>;

  readonly #provider = new ContextProvider(this, { context: sessionContext });

  /** For the host's own calls. */
  get client(): Client | undefined {
    return this.#provider.value?.client;
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const session = this.#provider.value;
    if (this.url === undefined || !(this.token || this.getToken)) this.#provider.setValue(undefined);
    else if (!session || changed.has("url")) this.#provider.setValue(this.#newSession());
    else if (changed.has("token")) void this.#followToken(session);

    if (session && changed.has("strings")) {
      session.strings = { ...defaultStrings, ...this.strings };
      this.#provider.updateObservers();
    }
  }

  override render(): TemplateResult {
    return html`<slot></slot>`;
  }

  #newSession(): Session {
    const session = new Session(createClient({ url: this.url ?? "", token: () => this.getToken?.() ?? this.token }));
    session.strings = { ...defaultStrings, ...this.strings };
    session.locale = this.closest<HTMLElement>("[lang]")?.lang || undefined;
    return session;
  }

  /** A fresh token for the same user disturbs nothing. Another user starts afresh. */
  async #followToken(current: Session): Promise<void> {
    const { token } = this;
    const next = this.#newSession();
    await next.ready().catch(() => {});
    const isSame =
      current.me && (["workspace", "subject", "role"] as const).every((key) => current.me[key] === next.me?.[key]);
    if (!isSame && token === this.token) this.#provider.setValue(next);
  }
}
