import { type DraftPlace, namesIn, type Unsent } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import { avatar } from "../common/avatar.ts";
import { markdown } from "../common/markdown.ts";
import type { View } from "../common/view.ts";
import { tray } from "../files/file-views.ts";
import type { Strings } from "../strings.ts";
import { anchorView } from "./anchor-view.ts";

export function unsentView(view: View & { place?: DraftPlace }, unsent: Unsent): TemplateResult {
  const { strings, session } = view;
  const { outbox } = session;
  const me = session.people.get(session.getState().me?.subject ?? "");
  const isSending = unsent.status === "sending";
  const { isThreadGone } = unsent;
  const remove = unsent.attachments ? undefined : (key: string): void => outbox.removeFile(unsent, { key });
  return html`${anchorView(strings, unsent.anchor)}<article class="comment" part="comment unsent" aria-label=${me.name}>
    <div class="row heading">
      ${avatar(me)}<span class="name clip">${me.name}</span><span class="meta">${isSending ? strings.sending : ""}</span>
    </div>
    <div class="content">
      ${unsent.body ? markdown(view, unsent.body, namesIn(unsent)) : nothing}
      ${tray(view, { files: unsent.files, remove, isUnsent: true })}
      <div class="row wrap" role="alert" ?hidden=${isSending}>
        <span class="problem grow">${strings.notSent} ${isThreadGone ? strings.threadGone : reasonOf(strings, unsent)}</span>
        <button class="quiet" @click=${() => outbox.discard(unsent)}>${strings.discard}</button>
        <button class="button" @click=${() => (isThreadGone ? outbox.postAsNew(unsent, view.place) : outbox.retry(unsent))}>${isThreadGone ? strings.postAsNew : strings.retry}</button>
      </div>
    </div>
  </article>`;
}

function reasonOf(strings: Strings, { status, error, isFileMissing }: Unsent): string | undefined {
  if (isFileMissing) return strings.fileMissing;
  if (error?.code === "UNAUTHENTICATED") return strings.sentAfterSignIn;
  return status === "waiting" ? strings.willRetry : error?.message;
}
