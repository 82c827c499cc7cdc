import type { TimelineEntry } from "@threadline/client";
import type { GitHubComment, GitHubItem } from "@threadline/contracts";
import type { ItemRef } from "@threadline/domain";
import { html, nothing, type TemplateResult } from "lit";
import { avatar } from "../../common/avatar.ts";
import { icon } from "../../common/icons.ts";
import { time } from "../../common/time.ts";
import type { View } from "../../common/view.ts";
import { type GitHubFlavour, mirroredText } from "./mirrored-text.ts";

export function githubEntry(
  view: View,
  flavour: GitHubFlavour,
  entry: Extract<TimelineEntry, { type: `github_${string}` }>,
  items: GitHubItem[] = [],
): TemplateResult {
  if (entry.type === "github_comment") return githubText(view, flavour, entry.comment);
  const item = items.find(({ repositoryId, number }) => repositoryId === entry.repositoryId && number === entry.number);
  return html`<p class="event loose" part="github-event">
    <span data-state=${entry.state}>${itemIcon(item)}</span>
    <span><span class="name">${itemName(item ?? entry)}</span> ${view.strings.githubEvent[entry.state]} ${time(view, entry.at)}</span>
  </p>`;
}

export function itemName({ repository = "", number }: ItemRef & { repository?: string }): string {
  return `${repository}#${number}`;
}

export function itemIcon(item: GitHubItem | undefined): TemplateResult {
  return icon(item?.kind === "pull_request" ? "pull" : "issue");
}

export function externalLink(url: string | undefined, className: string, content: unknown): TemplateResult {
  return html`<a class=${className} href=${url ?? nothing} target="_blank" rel="noopener noreferrer">${content}</a>`;
}

export function authorName({ strings }: View, author: GitHubItem["author"]): string {
  return !author || author.deleted ? strings.githubGhost : (author.name ?? author.login);
}

// Initials, not GitHub's pictures: showing those would tell GitHub who is reading.
export function githubText(
  view: View,
  flavour: GitHubFlavour,
  text: Partial<GitHubComment>,
  part = "github-comment",
): TemplateResult {
  const { author, state, path, line, body = "", url, createdAt } = text;
  const { strings } = view;
  const name = authorName(view, author);
  return html`<article class="card comment mirrored" part=${part} aria-label=${name}>
    <div class="row heading">
      ${avatar({ name })}
      <div class="byline">
        <span class="name clip">${name}</span>
        ${state ? html`<span class="meta" data-state=${state}>${strings.githubReview[state] ?? state}</span>` : nothing}
        ${createdAt ? time(view, createdAt) : nothing}
      </div>
      ${externalLink(url, "tag", strings.github)}
    </div>
    <div class="content" ?hidden=${!body}>
      ${path ? html`<p class="meta clip">${path}${line ? `:${line}` : ""}</p>` : nothing}${mirroredText(view, flavour, body, url)}
    </div>
  </article>`;
}
