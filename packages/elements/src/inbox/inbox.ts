import type { Notification, Output, ThreadlineError } from "@threadline/client";
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { avatar } from "../common/avatar.ts";
import { baseStyles } from "../common/base-styles.ts";
import { icon } from "../common/icons.ts";
import { Popup } from "../common/popup.ts";
import { failure, loading } from "../common/states.ts";
import { time } from "../common/time.ts";
import type { Session } from "../session/session.ts";
import { SessionElement } from "../session/session-element.ts";
import { inboxStyles } from "./inbox-styles.ts";

const PAGE = 30;

/** Cancel it to navigate in your own way. Otherwise the page goes to the resource's URL, if it has one. */
export type NavigateEvent = CustomEvent<Notification["link"] & { threadId: string }>;

/** One thread's notifications, newest first. */
type Group = [Notification, ...Notification[]];

export class ThreadlineInbox extends SessionElement {
  static override styles = [baseStyles, inboxStyles];

  readonly #popup = new Popup<"panel">(this);
  #inbox?: Output<"listNotifications">;
  #error?: ThreadlineError;
  #unread = 0;
  /** Tells a load that the stream has overtaken it. */
  #changes = 0;
  #pages = 1;
  #loading: Promise<void> = Promise.resolve();
  #isQueued = false;

  protected override start(session: Session): () => void {
    this.#inbox = undefined;
    this.#error = undefined;
    this.#unread = 0;
    this.#load(1);
    return session.live.watch({
      include: "unreadCount",
      onChange: ({ unreadCount }) => unreadCount !== undefined && this.#follow(unreadCount),
      onResync: () => this.#load(),
    });
  }

  override updated(): void {
    // The panel hangs from whichever side of the bell has room.
    const { left, right } = this.getBoundingClientRect();
    this.renderRoot.querySelector(".popup")?.classList.toggle("rightward", left + right < innerWidth);
  }

  override render(): unknown {
    const { session } = this;
    if (!session) return nothing;
    const { strings, locale } = session;
    const unread = this.#unread;
    const label = unread > 0 ? `${strings.inbox}, ${strings.unread(unread)}` : strings.inbox;
    const toggle = (event: Event): void => {
      // Previews are of comments as they are now, and no change tells us of every edit.
      if (!this.#popup.open) this.#load();
      void this.#popup.toggle("panel", event);
    };
    return html`<span class="anchor">
      <button class="tool bell" part="bell" aria-label=${label} aria-haspopup="dialog" aria-expanded=${!!this.#popup.open} @click=${toggle}>
        ${icon("bell")}${unread > 0 ? html`<span class="count" part="count">${unread.toLocaleString(locale)}</span>` : nothing}
      </button>
      <span class="unseen" role="status">${unread > 0 ? label : ""}</span>
      ${this.#popup.open ? this.#renderPanel(session) : nothing}
    </span>`;
  }

  #renderPanel(session: Session): TemplateResult {
    const { strings, client } = session;
    const markAll = (): void => {
      this.renderRoot.querySelector<HTMLElement>(".popup")?.focus();
      this.#after(client.readNotifications({ all: true, upTo: this.#inbox?.notifications[0]?.id }));
    };
    return html`<div class="popup" part="panel" role="dialog" aria-label=${strings.inbox} tabindex="-1">
      <div class="top">
        <h2>${strings.inbox}</h2>
        <button class="quiet" ?hidden=${!this.#inbox?.unreadCount} @click=${markAll}>${strings.markAllRead}</button>
      </div>
      ${this.#renderList(session)}
    </div>`;
  }

  #renderList(session: Session): TemplateResult {
    const { strings } = session;
    if (!this.#inbox) return this.#error ? failure(strings, this.#error, () => this.#load()) : loading(strings);
    const groups = new Map<string, Notification[]>();
    for (const each of this.#inbox.notifications)
      groups.set(each.threadId, [...(groups.get(each.threadId) ?? []), each]);
    if (groups.size === 0)
      return html`<div class="state" part="empty">${icon("bell")}<strong>${strings.inboxEmpty}</strong></div>`;
    return html`<ul>
      ${repeat(
        groups,
        ([threadId]) => threadId,
        ([, group]) => this.#renderGroup(session, group as Group),
      )}
      ${this.#inbox.nextCursor ? html`<li><button class="quiet" @click=${() => this.#load(this.#pages + 1)}>${strings.showMore}</button></li>` : nothing}
    </ul>`;
  }

  #renderGroup(session: Session, group: Group): TemplateResult {
    const { strings, client } = session;
    const unread = group.filter(({ readAt }) => !readAt);
    // An unread mention is what the user most needs to see, even under later replies.
    const lead = unread.find(({ kind }) => kind === "comment_mention") ?? group[0];
    const ids = unread.map(({ id }) => id);
    const toggleLabel = unread.length > 0 ? strings.markRead : strings.markUnread;
    const toggle = (): void =>
      this.#after(ids.length > 0 ? client.readNotifications({ ids }) : client.unreadNotifications({ ids: [lead.id] }));
    return html`<li part="notification ${unread.length > 0 ? "unread" : ""}">
      <button class="open" @click=${() => this.#open(session, lead, ids)}>
        ${avatar(lead.actor)}
        <span class="clip"><span class="name">${lead.actor.name}</span> ${strings.notified[lead.kind]}</span>
        <span class="preview" dir="auto">${lead.preview}</span>
        <span class="where meta">
          <bdi class="clip">${lead.link.title ?? `${lead.link.resourceType} ${lead.link.resourceId}`}</bdi> · ${time(session, group[0].createdAt)}
          ${group.length > 1 ? ` · ${strings.andMore(group.length - 1)}` : ""}
        </span>
      </button>
      <button class="tool" title=${toggleLabel} aria-label=${toggleLabel} @click=${toggle}>${icon("dot")}</button>
    </li>`;
  }

  async #open({ client }: Session, { link, threadId }: Notification, ids: string[]): Promise<void> {
    this.#popup.close();
    // Before leaving, since a new page would cancel the request.
    const marking = ids.length > 0 ? client.readNotifications({ ids }).catch(() => {}) : undefined;
    await Promise.race([marking, new Promise((resolve) => setTimeout(resolve, 500))]);
    const options = { detail: { ...link, threadId }, bubbles: true, composed: true, cancelable: true };
    const goesAhead = this.dispatchEvent(new CustomEvent("threadline-navigate", options) satisfies NavigateEvent);
    if (goesAhead && link.url)
      location.assign(link.url.includes("#") ? link.url : `${link.url}#comment-${link.commentId}`);
  }

  /** The list is loaded again only while somebody is looking at it. */
  #follow(unreadCount: number): void {
    this.#unread = unreadCount;
    this.#changes++;
    if (this.#popup.open) this.#load();
    else this.#inbox = undefined;
    this.requestUpdate();
  }

  #after(action: Promise<unknown>): void {
    void action.catch(() => {}).then(() => this.#load());
  }

  /** One load at a time, with at most one waiting, however fast notifications come. */
  #load(pages = this.#pages): void {
    this.#pages = pages;
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#loading = this.#loading.then(async () => {
      this.#isQueued = false;
      const { session } = this;
      try {
        await session?.ready();
        const changes = this.#changes;
        const inbox = session && (await this.#fetch(session));
        if (session === this.session) {
          const isCurrent = changes === this.#changes;
          if (isCurrent) this.#unread = inbox?.unreadCount ?? 0;
          if (isCurrent || this.#popup.open) this.#inbox = inbox;
          this.#error = undefined;
        }
      } catch (error) {
        this.#error = error as ThreadlineError;
        session?.live.retryAfter(this.#error);
      }
      this.requestUpdate();
    });
  }

  async #fetch({ client }: Session): Promise<Output<"listNotifications"> | undefined> {
    const loaded: Output<"listNotifications">[] = [];
    for await (const page of client.pages("listNotifications", { limit: PAGE }))
      if (loaded.push(page) === this.#pages) break;
    const last = loaded.at(-1);
    return last && { ...last, notifications: loaded.flatMap((page) => page.notifications) };
  }
}
