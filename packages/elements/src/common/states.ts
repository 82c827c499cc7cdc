import type { ThreadlineError } from "@threadline/client";
import { mayPass } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import type { Strings } from "../strings.ts";
import type { View } from "./view.ts";

export function loading(strings: Strings): TemplateResult {
  return html`<div class="skeleton" part="loading" role="status" aria-label=${strings.loading}><i></i><i></i><i></i></div>`;
}

export function failure(
  { strings, session }: View,
  error: ThreadlineError,
  notFound = strings.noAccess,
): TemplateResult {
  const known: Record<string, string> = {
    UNAUTHENTICATED: strings.signedOut,
    NOT_FOUND: notFound,
    // The host's own mistake, such as an unknown resource type. The server's words say how to mend it.
    BAD_REQUEST: error.message,
    PAYLOAD_TOO_LARGE: error.message,
  };
  return html`<div class="state loose" part="error" role="alert">
    <p>${known[error.code] ?? strings.loadFailed}</p>
    <button class="button" @click=${() => session.retry()}>${strings.retry}</button>
  </div>`;
}

/** Why the session cannot go on, if waiting will not mend it. */
export function sessionFailure(view: View): unknown {
  const { status, error } = view.session.getState();
  return error && (status === "ended" || !mayPass(error)) ? failure(view, error) : nothing;
}

export function isReconnecting({ session }: View): boolean {
  const { status, error } = session.getState();
  return status === "offline" && (!error || mayPass(error));
}

/** What to say when something that the user did has failed. */
export function reasonOf(strings: Strings, { code, message, data }: ThreadlineError): string {
  if (data?.field === "attachments") return strings.fileMissing;
  if (code === "UNAUTHENTICATED") return strings.signedOut;
  return code === "UNAVAILABLE" ? strings.actionFailed : message;
}
