import type { Client, Output } from "@threadline/client";
import { html, nothing, type TemplateResult } from "lit";

export interface PageContext {
  client: Client;
  me: Output<"getCaller">;
  query: URLSearchParams;
  /** Of the page of a list that the address asks for. */
  cursor?: string;
  go(address: string): void;
  reload(): void;
}

export interface Page {
  title: string;
  content: TemplateResult;
  /** It shows work that is under way, so it is loaded again shortly. */
  isChanging?: boolean;
}

export function resourceAddress(link: { resourceType: string; resourceId: string; commentId?: string }): string {
  const query = new URLSearchParams({ type: link.resourceType, id: link.resourceId });
  return `?${query}${link.commentId ? `#comment-${link.commentId}` : ""}`;
}

export function list(rows: TemplateResult[], whenEmpty: unknown): TemplateResult {
  return rows.length > 0
    ? html`<ul class="list">${rows.map((row) => html`<li>${row}</li>`)}</ul>`
    : html`<p class="empty">${whenEmpty}</p>`;
}

export function nextPage(query: URLSearchParams, cursor: string | undefined): unknown {
  if (!cursor) return nothing;
  return html`<p class="more"><a href="?${new URLSearchParams({ ...Object.fromEntries(query), cursor })}">Next page</a></p>`;
}

export function when(time: string | undefined): string {
  return time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";
}

/** A handler for a form whose fields are wanted as an object. */
export function onSubmit(act: (fields: Record<string, string>) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    act(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
}
