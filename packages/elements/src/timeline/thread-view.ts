import type { Comment, ThreadlineError } from "@threadline/client";
import { type DraftPlace, EMPTY_DRAFT, previewOf, type Thread, type Unsent } from "@threadline/store";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { avatar } from "../common/avatar.ts";
import { isFocusFree } from "../common/focus.ts";
import { icon } from "../common/icons.ts";
import { reasonOf } from "../common/states.ts";
import { composer } from "../composer/composer-view.ts";
import { hasFiles } from "../composer/file-intake.ts";
import { busyLine } from "../presence/presence-views.ts";
import type { Strings } from "../strings.ts";
import { anchorView } from "./anchor-view.ts";
import type { CommentView, ThreadActions } from "./comment-view.ts";
import { quoteOf } from "./quote.ts";
import { SAME_ITEMS, StagedElement } from "./stage.ts";
import { unreachableNote } from "./unreachable-note.ts";
import { unsentView } from "./unsent-view.ts";

const SKIP_FROM_REPLIES = 200;

export function unreadDivider(strings: Strings): TemplateResult {
  return html`<div class="divider" part="unread-divider"><span class="loose">${strings.newDivider}</span></div>`;
}

export class ThreadView extends StagedElement implements ThreadActions {
  static override properties = {
    thread: {},
    unsent: SAME_ITEMS,
    unreadIds: SAME_ITEMS,
    unreachable: {},
    firstUnreadId: {},
    isUnfolded: {},
    isReplying: {},
    notice: {},
  };
  declare thread: Thread;
  declare unsent: Unsent[];
  declare unreadIds: string[];
  declare unreachable?: string[];
  declare firstUnreadId?: string;
  declare isUnfolded?: boolean;
  declare isReplying?: boolean;
  declare notice?: string;

  /** The box that a draft has opened stays open when it is emptied. */
  #hasHadDraft = false;

  get #isFolded(): boolean {
    return this.thread.comment.resolvedAt !== undefined && !this.isUnfolded && this.unsent.length === 0;
  }

  get #place(): DraftPlace {
    return { ...this.stage.resource, threadId: this.thread.comment.id };
  }

  /** A folded thread lets the read marker pass, but reads nothing that was waiting to be seen. */
  protected override shownIds(): string[] {
    const { id } = this.thread.replies.at(-1) ?? this.thread.comment;
    return this.#isFolded && this.unreadIds.length === 0 ? [id] : [];
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const { session, resource } = this.stage;
    const hasDraft = session.drafts.get(this.#place) !== undefined;
    const isHere = ({ threadId }: DraftPlace): boolean => threadId === this.thread.comment.id;
    if (!this.hasUpdated)
      this.isUnfolded = this.stage.unfolded || hasDraft || session.drafts.placesOn(resource).some(isHere);
    const before = changed.get("thread");
    if (!before || before.comment.resolvedAt || !this.thread.comment.resolvedAt) return;
    // It folds on being resolved, but not under somebody who is writing in it.
    this.isUnfolded = hasDraft || this.querySelector(".composer:focus-within, .content .composer") !== null;
    if (this.matches(":focus-within") && !this.isUnfolded) void this.#focus(".fold");
  }

  /** Each thing that is watched costs time in every frame. */
  override updated(): void {
    if (!this.#isFolded) this.stage.seen.unobserve(this);
    else this.watchSeen();
  }

  override render(): TemplateResult {
    const { resolvedBy, anchor } = this.thread.comment;
    return html`<div class="card ${this.thread.replies.length > SKIP_FROM_REPLIES ? "skippable" : ""}" part="thread">
      ${this.stage.hideQuote ? nothing : anchorView(this.stage.strings, anchor)}
      ${resolvedBy === undefined ? nothing : this.#renderFold(resolvedBy)}${this.#isFolded ? busyLine(this.stage, this.thread.comment.id) : this.#renderComments()}
      ${this.notice ? html`<p class="note unreachable" role="alert">${this.notice}</p>` : nothing}
    </div>`;
  }

  toggleResolved(): void {
    const { comment } = this.thread;
    this.notice = undefined;
    this.stage.store.setResolved(comment, !comment.resolvedAt).catch((error: ThreadlineError) => {
      this.notice = reasonOf(this.stage.strings, error);
    });
  }

  quote(comment: Comment): void {
    const { drafts, people } = this.stage.session;
    const draft = drafts.get(this.#place) ?? EMPTY_DRAFT;
    const before = draft.text.trim() ? `${draft.text.trimEnd()}\n\n` : "";
    drafts.set(this.#place, { ...draft, text: before + quoteOf(comment, people.mentionedIn(comment)) });
    this.isReplying = true;
    void this.#focus(".card > threadline-composer-view");
  }

  #renderFold(resolvedBy: string): TemplateResult {
    const { session, strings } = this.stage;
    const { comment, replyCount } = this.thread;
    const toggle = (): unknown => Object.assign(this, { isUnfolded: !this.isUnfolded });
    const fileNames = comment.attachments?.map(({ name }) => name);
    const unread = this.#isFolded ? this.unreadIds.length : 0;
    return html`<button class="row fold" part="resolved" aria-expanded=${!this.#isFolded} @click=${toggle}>
      ${icon("check")}<span class="meta clip">${strings.resolvedBy(session.people.get(resolvedBy).name)}</span>
      <span class="clip grow" dir="auto">${this.#isFolded ? previewOf(comment.body, session.people.mentionedIn(comment), fileNames) : ""}</span>
      ${unread > 0 ? html`<span class="tag unread">${strings.unread(unread)}</span>` : nothing}
      <span class="meta count">${strings.comments(replyCount + 1)}</span>${icon("chevron")}
    </button>`;
  }

  #renderComments(): TemplateResult {
    const { stage, thread } = this;
    const view = (comment: Comment, replyCount?: number): TemplateResult =>
      html`${comment.id === this.firstUnreadId ? unreadDivider(stage.strings) : nothing}
        <threadline-comment data-id=${comment.id} .stage=${stage} .thread=${this} .comment=${comment} .replyCount=${replyCount}></threadline-comment>`;
    const replies = repeat(
      thread.replies,
      ({ id }) => id,
      (reply) => view(reply),
    );
    return html`${view(thread.comment, thread.replyCount)}${this.#renderMore("previous")}${replies}${this.#renderMore("next")}
      ${this.unsent.map((unsent) => unsentView(stage, unsent))}${busyLine(stage, thread.comment.id)}${stage.canWrite ? this.#renderReplyBox() : nothing}
      ${unreachableNote(stage, this.unreachable)}`;
  }

  #renderMore(side: "previous" | "next"): unknown {
    const { thread } = this;
    const { strings } = this.stage;
    if (!thread[`${side}RepliesCursor`]) return nothing;
    const isOneSided = !(thread.previousRepliesCursor && thread.nextRepliesCursor);
    const ofSide = side === "next" ? strings.showLater : strings.showEarlier;
    const label = isOneSided ? strings.moreReplies(thread.replyCount - thread.replies.length) : ofSide;
    return html`<button class="strip" @click=${(event: MouseEvent) => this.#extend(side, event)}>${label}</button>`;
  }

  #renderReplyBox(): TemplateResult {
    const { stage } = this;
    const { session, strings, store, me } = stage;
    const place = this.#place;
    this.#hasHadDraft ||= session.drafts.get(place) !== undefined;
    if (!this.isReplying && !this.#hasHadDraft) {
      const open = (): unknown => Object.assign(this, { isReplying: true });
      return html`<button class="row strip reply" part="reply" @click=${open} @dragenter=${(event: DragEvent) => hasFiles(event) && open()}>
        ${avatar(session.people.get(me.subject))}${strings.replyPlaceholder}
      </button>`;
    }
    return composer(stage, {
      place,
      label: strings.replyPlaceholder,
      action: strings.reply,
      focus: this.isReplying ? "atOnce" : undefined,
      onSubmit: (draft) => {
        this.isReplying = true;
        store.post(draft, place.threadId);
      },
      onCancel: () => {
        this.isReplying = false;
        this.#hasHadDraft = false;
        this.requestUpdate();
        void this.#focus(".reply");
      },
    });
  }

  /** The button goes off screen or away, so the focus moves to the nearest of what it has brought. */
  async #extend(side: "previous" | "next", { currentTarget, detail: clicks }: MouseEvent): Promise<void> {
    const edge = this.thread.replies.at(side === "next" ? -1 : 0)?.id;
    await this.stage.store.showReplies(this.thread.comment.id, side);
    await new Promise(requestAnimationFrame);
    const [, ...replies] = this.querySelectorAll<CommentView>("threadline-comment");
    const brought = replies[replies.findIndex(({ comment }) => comment.id === edge) + (side === "next" ? 1 : -1)];
    // When the button went, the timeline may have caught the focus on this entry.
    const isFree = isFocusFree(currentTarget) || this.closest("li")?.matches(":focus");
    if (isFree) brought?.querySelector("article")?.focus({ preventScroll: clicks > 0 });
  }

  async #focus(selector: string): Promise<void> {
    await this.updateComplete;
    this.querySelector<HTMLElement>(selector)?.focus();
  }
}
