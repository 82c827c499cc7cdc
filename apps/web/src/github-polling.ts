import type { Client, Output } from "@threadline/client";
import { html, nothing, type TemplateResult } from "lit";
import { list, onSubmit, when } from "./page.ts";

type Status = Output<"getGitHubStatus">;
type Source = Status["sources"][number];

export function isBusy({ backfilling, polling, nextPollAt }: Source): boolean {
  return backfilling || polling || Date.parse(nextPollAt) <= Date.now();
}

export function pollingSection(
  client: Client,
  { sources, budget }: Status,
  isAdmin: boolean,
  reload: () => void,
): TemplateResult {
  const say = (problem: string): void => document.querySelector("#polling-problem")?.replaceChildren(problem);
  async function attempt(action: Promise<unknown>): Promise<void> {
    say("");
    try {
      await action;
      document.querySelector<HTMLFormElement>("#polling-form")?.reset();
      reload();
    } catch (error) {
      say((error as Error).message);
    }
  }
  const rows = sources.map(
    (source) => html`<div>
      <span class="grow"><strong>${source.fullName}</strong><small>${standingOf(source)}</small>
        ${source.lastError ? html`<br /><small><span class="problem">${source.lastError}</span></small>` : nothing}</span>
      ${isAdmin ? html`<button @click=${() => attempt(client.removeGitHubRepository({ repositoryId: source.repositoryId }))}>Remove</button>` : nothing}
    </div>`,
  );
  const form = html`<form id="polling-form" class="inline" @submit=${onSubmit(({ fullName = "" }) => attempt(client.addGitHubRepository({ fullName })))}>
    <input name="fullName" required placeholder="owner/name, or a URL" aria-label="Repository to poll" />
    <button>Add</button>
    ${sources.length > 0 ? html`<button type="button" @click=${() => attempt(client.syncGitHub({ force: true }))}>Sync now</button>` : nothing}
  </form>`;
  return html`<h2>Polling</h2>
    ${sources.length > 0 ? list(rows, "") : html`<p class="muted">An admin can add a repository. A public one needs no token.</p>`}
    ${isAdmin ? form : nothing}
    <p id="polling-problem" class="problem" role="alert"></p>
    ${budget ? html`<p class="muted">${budgetLine(budget)}</p>` : nothing}`;
}

function standingOf({ backfilling, fetched, waiting, lastPolledAt, nextPollAt }: Source): string {
  if (!backfilling) return `Polled ${when(lastPolledAt)}. Next ${when(nextPollAt)}`;
  const reviews = waiting > 0 ? `, ${waiting.toLocaleString()} pull requests' reviews to go` : "";
  return `Backfilling: ${fetched.toLocaleString()} read so far${reviews}`;
}

function budgetLine({ remaining, limit, resetAt, blockedUntil }: NonNullable<Status["budget"]>): string {
  if (blockedUntil) return `GitHub has asked us to stop until ${when(blockedUntil)}. Polling then goes on by itself.`;
  return `${remaining.toLocaleString()} of ${limit.toLocaleString()} requests are left until ${when(resetAt)}.`;
}
