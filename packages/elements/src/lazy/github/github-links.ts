import type { ThreadlineError } from "@threadline/client";
import type { GitHubItem } from "@threadline/contracts";
import type { TimelineState } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons.ts";
import { InnerElement } from "../../common/inner-element.ts";
import { reasonOf } from "../../common/states.ts";
import type { Stage } from "../../timeline/stage.ts";
import { authorName, externalLink, githubText, itemIcon, itemName } from "./github-entries.ts";
import type { GitHubFlavour } from "./mirrored-text.ts";

/** The issues and pull requests that a resource is linked to, and the way to add one. */
export class GitHubLinks extends InnerElement {
  static override properties = { stage: {}, flavour: {}, items: {}, transferredTo: {}, isAdding: {}, problem: {} };
  declare stage: Stage;
  /** Whether the resource is itself an issue or a pull request. */
  declare isItem: boolean;
  declare flavour: GitHubFlavour;
  declare transferredTo?: TimelineState["transferredTo"];
  declare items?: GitHubItem[];
  declare isAdding?: boolean;
  declare problem?: string;

  get #canLink(): boolean {
    return this.stage.canWrite && this.stage.me.hasGitHub && !this.isItem;
  }

  override render(): TemplateResult {
    const { strings } = this.stage;
    const moved = this.transferredTo;
    const begin = async (): Promise<void> => {
      this.isAdding = true;
      await this.updateComplete;
      this.querySelector("input")?.focus();
    };
    return html`${this.items?.map((item) => this.#renderItem(item))}
      ${moved ? html`<p class="note loose" part="github-transfer">${strings.transferred} ${externalLink(moved.url, "name", itemName(moved))}</p>` : nothing}
      ${this.#canLink && !this.isAdding ? html`<button class="quiet loose" @click=${begin}>${icon("pull")}${strings.linkGitHub}</button>` : nothing}
      ${this.isAdding ? this.#renderForm() : nothing}
      ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing}`;
  }

  #renderItem(item: GitHubItem): TemplateResult {
    const { session, resource, strings } = this.stage;
    const { repositoryId, number, author, body, url, createdAt } = item;
    const state = item.merged ? "merged" : item.state === "closed" ? "closed" : item.draft ? "draft" : "open";
    const label = `${strings.unlink} ${itemName(item)}`;
    const unlink = (): unknown => this.#attempt(session.client.unlinkGitHubItem({ ...resource, repositoryId, number }));
    return html`<div class="row card linked" part="github-item">
      <span class="row" data-state=${state}>${itemIcon(item)}${strings.githubState[state]}</span>
      ${externalLink(item.url, "name clip", item.title ?? itemName(item))}<span class="meta clip grow">${itemName(item)} ${author && strings.githubAuthor(authorName(this.stage, author))}</span>
      ${this.#canLink ? html`<button class="tool" title=${label} aria-label=${label} @click=${unlink}>${icon("close")}</button>` : nothing}
    </div>
    ${this.isItem && (author || body) ? githubText(this.stage, this.flavour, { author, body, url, createdAt }, "github-description") : nothing}`;
  }

  #renderForm(): TemplateResult {
    const { session, resource, strings } = this.stage;
    const link = (event: Event): void => {
      event.preventDefault();
      void this.#attempt(session.client.linkGitHubItem({ ...resource, url: this.querySelector("input")?.value ?? "" }));
    };
    return html`<form class="row" @submit=${link}>
      <input class="card grow" required placeholder=${strings.linkGitHubLabel} aria-label=${strings.linkGitHubLabel} />
      <button class="quiet" type="button" @click=${this.#close}>${strings.cancel}</button>
      <button class="button primary">${strings.link}</button>
    </form>`;
  }

  async #attempt(action: Promise<unknown>): Promise<void> {
    try {
      await action;
      this.#close();
    } catch (caught) {
      const error = caught as ThreadlineError;
      const { strings } = this.stage;
      this.problem = error.data?.field === "url" ? strings.linkInvalid : reasonOf(strings, error);
    }
  }

  #close(): void {
    this.isAdding = false;
    this.problem = undefined;
  }
}
