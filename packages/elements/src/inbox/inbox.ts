import type { ThreadlineError } from "@threadline/client";
import type { InboxStore, Session } from "@threadline/store";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { baseStyles } from "../common/base-styles.ts";
import { lazyElement } from "../common/define.ts";
import { icon } from "../common/icons.ts";
import { Popup } from "../common/popup.ts";
import { SessionElement } from "../common/session-element.ts";
import { isReconnecting, reasonOf } from "../common/states.ts";
import type { View } from "../common/view.ts";
import { inboxStyles } from "./inbox-styles.ts";

const loadList = lazyElement("inbox-list", async () => (await import("../lazy/inbox/inbox-list.ts")).InboxList);

export class ThreadlineInbox extends SessionElement<InboxStore> {
  static override styles = [baseStyles, inboxStyles];

  readonly #popup = new Popup<"panel">(this);
  #isListShown = false;
  #problem?: ThreadlineError;

  protected override createStore(session: Session): InboxStore {
    const store = session.inbox();
    store.setListShown(this.#isListShown);
    return store;
  }

  override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.#isListShown === !!this.#popup.open) return;
    this.#isListShown = !this.#isListShown;
    this.#problem = undefined;
    this.store?.setListShown(this.#isListShown);
  }

  override render(): unknown {
    const { view, store } = this;
    if (!view || !store) return nothing;
    const { strings, locale, session } = view;
    // A count that is no longer kept current would mislead.
    const unread = session.getState().status === "ended" ? 0 : store.getState().unreadCount;
    const label = unread > 0 ? `${strings.inbox}, ${strings.unread(unread)}` : strings.inbox;
    return html`<span class="anchor">
      <button class="tool loose bell" part="bell" aria-label=${label} aria-haspopup="dialog" aria-expanded=${!!this.#popup.open}
        @click=${(event: Event) => this.#popup.toggle("panel", event)}>
        ${icon("bell")}${unread > 0 ? html`<span class="count" part="count">${unread.toLocaleString(locale)}</span>` : nothing}
      </button>
      <span class="unseen" role="status">${unread > 0 ? label : ""}</span>
      ${this.#popup.open ? this.#renderPanel(view, store, unread) : nothing}
    </span>`;
  }

  #renderPanel(view: View, store: InboxStore, unread: number): TemplateResult {
    const { strings } = view;
    const { onlyUnread } = store.getState();
    const markAll = (): void => {
      this.renderRoot.querySelector<HTMLElement>(".popup")?.focus();
      this.#attempt(store.markAllRead());
    };
    const inbox = { element: this, close: () => this.#popup.close(), attempt: this.#attempt.bind(this) };
    const notice = this.#problem ? reasonOf(strings, this.#problem) : isReconnecting(view) && strings.reconnecting;
    return html`<div class="popup" popover="manual" part="panel" role="dialog" aria-label=${strings.inbox} tabindex="-1">
      <div class="row top">
        <h2 class="grow clip">${strings.inbox}</h2>
        <button class="quiet" ?hidden=${unread === 0} @click=${markAll}>${strings.markAllRead}</button>
        <button class="quiet" part="filter" aria-pressed=${onlyUnread} @click=${() => store.setOnlyUnread(!onlyUnread)}>${strings.onlyUnread}</button>
      </div>
      ${notice ? html`<p class="note" role="alert">${notice}</p>` : nothing}
      <threadline-inbox-list ${loadList(view)} .view=${view} .store=${store} .inbox=${inbox}></threadline-inbox-list>
    </div>`;
  }

  #attempt(action: Promise<void>): void {
    this.#problem = undefined;
    action.catch((error: ThreadlineError) => {
      this.#problem = error;
      this.requestUpdate();
    });
  }
}
