import type { InboxThread } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import { avatar } from "../../common/avatar.ts";
import { icon } from "../../common/icons.ts";
import { time } from "../../common/time.ts";
import type { View } from "../../common/view.ts";

export function inboxRow(view: View, row: InboxThread, actions: { open(): void; toggle(): void }): TemplateResult {
  const { strings } = view;
  const { actor, kind, preview, quote, link } = row.notification;
  const isUnread = row.unreadCount > 0;
  const toggleLabel = isUnread ? strings.markRead : strings.markUnread;
  return html`<li part="notification ${isUnread ? "unread" : ""}">
    <button class="open" @click=${actions.open}>
      ${avatar(actor)}
      <span class="who"><span class="name clip">${actor.name}</span> <span>${strings.notified[kind]}</span></span>
      ${quote ? html`<q class="clip" part="quote" dir="auto">${quote}</q>` : nothing}
      <span class="preview" dir="auto">${preview}</span>
      <span class="where meta">
        <bdi class="clip">${link.title ?? `${link.resourceType} ${link.resourceId}`}</bdi> · ${time(view, row.latestAt)}
        ${row.unreadCount > 1 ? ` · ${strings.andMore(row.unreadCount - 1)}` : ""}
      </span>
    </button>
    <button class="tool" title=${toggleLabel} aria-label=${toggleLabel} @click=${actions.toggle}>${icon("dot")}</button>
  </li>`;
}
