import type { Comment } from "@threadline/client";
import { CommentThreadPolicy, EditPolicy, type FollowState, ResolutionPolicy } from "@threadline/domain";
import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons.ts";
import { InnerElement } from "../../common/inner-element.ts";
import { Popup } from "../../common/popup.ts";
import { choice } from "../../timeline/follow-menu.ts";
import type { Stage } from "../../timeline/stage.ts";
import { adopt } from "../dom.ts";
import { emojiPicker } from "./emoji-picker.ts";
import { toolStyles } from "./tool-styles.ts";

export interface CommentActions {
  react(emoji: string): void;
  toggleResolved(): void;
  copyLink(): void;
  quote(): void;
  enter(mode: "editing" | "deleting"): void;
  /** Shows why it failed, if it does. */
  attempt(action: Promise<unknown>): unknown;
}

/** The buttons in a comment's corner, and their popups. */
export class CommentTools extends InnerElement {
  static override properties = { stage: {}, comment: {} };
  declare stage: Stage;
  declare comment: Comment;
  declare actions: CommentActions;

  readonly #popup = new Popup<"menu" | "emoji">(this);
  #follow?: FollowState | "none";

  /** They are a large part of what a comment costs to render, so its text is painted first. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    super.scheduleUpdate();
  }

  override willUpdate(): void {
    adopt(this, toolStyles);
  }

  override render(): TemplateResult {
    const { comment, stage } = this;
    const { strings, canWrite, me } = stage;
    const { open } = this.#popup;
    const resolution = comment.resolvedAt ? strings.reopen : strings.resolve;
    const canResolve = canWrite && !comment.parentId && ResolutionPolicy.canChange(comment, me);
    const react = (emoji: string): void => this.#closeFor(() => this.actions.react(emoji));
    return html`<div class="tools" part="actions">
      ${canWrite ? html`<span class="anchor">${this.#renderTrigger("emoji", strings.addReaction)}${open === "emoji" ? emojiPicker(stage, react) : nothing}</span>` : nothing}
      ${canResolve ? html`<button class="tool" title=${resolution} aria-label=${resolution} @click=${() => this.actions.toggleResolved()}>${icon(comment.resolvedAt ? "reopen" : "check")}</button>` : nothing}
      <span class="anchor">${this.#renderTrigger("menu", strings.moreActions)}${open === "menu" ? this.#renderMenu() : nothing}</span>
    </div>`;
  }

  #renderTrigger(name: "menu" | "emoji", label: string): TemplateResult {
    const toggle = (event: Event): void => {
      void this.#popup.toggle(name, event);
      if (this.#popup.open === "menu" && !this.comment.parentId) void this.#loadFollow();
    };
    return html`<button class="tool ${name === "menu" ? "more" : ""}" title=${label} aria-label=${label} aria-haspopup=${name === "menu" ? "menu" : "dialog"}
      aria-expanded=${this.#popup.open === name} @click=${toggle}>${icon(name === "menu" ? "more" : "smile")}</button>`;
  }

  #renderMenu(): TemplateResult {
    const { comment, actions } = this;
    const { strings, me, canWrite } = this.stage;
    const item = (label: string, act: () => void): TemplateResult =>
      html`<button role="menuitem" @click=${() => this.#closeFor(act)}>${label}</button>`;
    return html`<div class="popup menu" popover="manual" role="menu" aria-label=${strings.moreActions}>
      ${item(strings.copyLink, () => actions.copyLink())}
      ${canWrite && !comment.erased ? item(strings.quoteReply, () => actions.quote()) : nothing}
      ${canWrite && EditPolicy.canEdit(comment, me) ? item(strings.edit, () => actions.enter("editing")) : nothing}
      ${CommentThreadPolicy.canDelete(comment, me) ? item(strings.delete, () => actions.enter("deleting")) : nothing}
      ${comment.parentId ? nothing : html`<hr />${this.#renderFollow("following")}${this.#renderFollow("muted")}`}
    </div>`;
  }

  #renderFollow(state: FollowState): TemplateResult {
    const { stage, comment } = this;
    const label = state === "muted" ? stage.strings.muteThread : stage.strings.followThread;
    const choose = (): unknown => this.actions.attempt(stage.store.setFollow(state, comment.id));
    return choice(label, this.#follow === state, () => this.#closeFor(choose));
  }

  /** Asked each time, because writing in a thread, or being mentioned in it, changes it without a word. */
  async #loadFollow(): Promise<void> {
    this.#follow = undefined;
    this.#follow = await this.stage.store.followOf(this.comment.id).catch(() => undefined);
    this.requestUpdate();
  }

  #closeFor(act: () => unknown): void {
    this.#popup.close();
    act();
  }
}
