import type { TimelineStore, Unread } from "@threadline/store";
import { html, nothing } from "lit";
import { icon } from "../../common/icons.ts";
import { InnerElement } from "../../common/inner-element.ts";
import type { Stage } from "../../timeline/stage.ts";

/** Leads to the unread comments that are not on screen, mentions first. */
export class UnreadPointer extends InnerElement {
  static override properties = { stage: {}, store: {}, unread: {} };
  declare stage: Stage;
  declare store: TimelineStore;
  declare unread: Unread[];

  /** A comment that has just come is not known to be on screen until the browser has painted it. */
  protected override async scheduleUpdate(): Promise<void> {
    // An element that was on the page before its class has no properties until it first renders.
    if (this.unread?.length) await new Promise((resolve) => setTimeout(resolve, 100));
    super.scheduleUpdate();
  }

  override render(): unknown {
    const { strings, seen } = this.stage;
    const onScreen = new Set(this.unread.length > 0 ? seen.idsOnScreen() : []);
    const elsewhere = this.unread.filter(({ id }) => !onScreen.has(id));
    const mentions = elsewhere.filter(({ isMention }) => isMention);
    const [next] = [...mentions, ...elsewhere];
    if (!next) return nothing;
    const label =
      mentions.length > 0 ? strings.unreadMentions(mentions.length) : strings.unreadComments(elsewhere.length);
    // If this fails, they are unread again after a reload, which loses nothing.
    const markAll = (): unknown => this.store.markAllRead().catch(() => {});
    return html`<div class="row" part="unread-pointer">
      <button @click=${() => this.store.open(next.id)}>${label}</button>
      <button title=${strings.markAllRead} aria-label=${strings.markAllRead} @click=${markAll}>${icon("close")}</button>
    </div>`;
  }
}
