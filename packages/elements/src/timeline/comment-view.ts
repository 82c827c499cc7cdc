import type { Comment, ThreadlineError } from "@threadline/client";
import { EditPolicy } from "@threadline/domain";
import { type Draft, type DraftPlace, draftOf } from "@threadline/store";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { avatar } from "../common/avatar.ts";
import { lazyElement } from "../common/define.ts";
import { markdown } from "../common/markdown.ts";
import { reasonOf } from "../common/states.ts";
import { time } from "../common/time.ts";
import { composer } from "../composer/composer-view.ts";
import { gallery } from "../files/file-views.ts";
import type { CommentActions } from "../lazy/comment/comment-tools.ts";
import { confirmation } from "./confirmation.ts";
import { reactionList } from "./reactions.ts";
import { StagedElement } from "./stage.ts";
import { unreachableNote } from "./unreachable-note.ts";

const loadParts = () => import("../lazy/comment/comment-parts.ts");
const loadTools = lazyElement("tools", async () => (await loadParts()).CommentTools);
const loadHistory = lazyElement("history", async () => (await loadParts()).EditHistory);

const NOTICE_MS = 2_000;

/** What only a comment's thread can do, because it may fold or needs the reply box. */
export interface ThreadActions {
  quote(comment: Comment): void;
  toggleResolved(): void;
}

export class CommentView extends StagedElement implements CommentActions {
  static override properties = { comment: {}, replyCount: {}, mode: {}, notice: {}, hasHistory: {}, unreachable: {} };
  declare comment: Comment;
  declare thread: ThreadActions;
  declare replyCount?: number;
  declare mode?: "editing" | "deleting";
  declare notice?: string;
  declare hasHistory?: boolean;
  declare unreachable?: string[];

  /** The comment as it was when the edit began. */
  #editedFrom?: Draft;

  get #place(): DraftPlace {
    const { id, parentId = id } = this.comment;
    return { ...this.stage.resource, threadId: parentId, commentId: id };
  }

  protected override shownIds(): string[] {
    return [this.comment.id];
  }

  override willUpdate(): void {
    // An edit that was left unfinished shows again, without taking the focus.
    if (!this.hasUpdated && this.stage.session.drafts.get(this.#place)) this.mode = "editing";
  }

  override updated(changed: PropertyValues<this>): void {
    if (!changed.has("mode") || this.mode === "editing" || !(this.mode || changed.get("mode"))) return;
    this.querySelector<HTMLElement>(this.mode ? ".confirm .quiet" : ".more")?.focus();
  }

  override render(): TemplateResult {
    const { comment, stage } = this;
    const { strings, session } = stage;
    const author = comment.erased ? { name: strings.erasedAuthor } : session.people.get(comment.author);
    const hasHistory = this.hasHistory && EditPolicy.canReadRevisions(comment, stage.me);
    return html`<article class="comment" part="comment" aria-label=${author.name} tabindex="-1">
      <div class="row heading">
        ${avatar(author)}
        <div class="byline">
          <span class="name clip" part="author">${author.name}</span>
          ${comment.agent ? html`<span class="tag" part="agent">${strings.agent}</span>` : nothing}
          ${time(stage, comment.createdAt)}
          ${comment.editedAt ? this.#renderEdited() : nothing}
        </div>
        <threadline-tools ${loadTools(stage)} .stage=${stage} .comment=${comment} .actions=${this}></threadline-tools>
      </div>
      <div class="content">
        ${this.mode === "editing" && stage.canWrite ? this.#renderEditor() : [this.#renderBody(), gallery(stage, comment.attachments)]}
        ${hasHistory ? html`<threadline-history ${loadHistory(stage)} .stage=${stage} .comment=${comment}></threadline-history>` : nothing}
        ${reactionList(stage, comment.reactions, (emoji) => this.react(emoji))}
        ${this.mode === "deleting" ? this.#renderConfirmation() : nothing}
        ${unreachableNote(stage, this.unreachable)}
        ${this.notice ? html`<p class="note" role="alert">${this.notice}</p>` : nothing}
      </div>
    </article>`;
  }

  react(emoji: string): void {
    void this.attempt(this.stage.store.toggleReaction(this.comment, emoji));
  }

  toggleResolved(): void {
    this.thread.toggleResolved();
  }

  quote(): void {
    this.thread.quote(this.comment);
  }

  enter(mode: "editing" | "deleting"): void {
    Object.assign(this, { mode, notice: undefined, unreachable: undefined });
    this.#editedFrom = draftOf(this.comment, this.stage.session.people.mentionedIn(this.comment));
    this.querySelector<HTMLElement>("threadline-composer-view")?.focus();
  }

  async copyLink(): Promise<void> {
    const link = this.stage.linkTo(this.comment);
    // Without a clipboard, as on a page that is not served securely, the link is shown to be copied by hand.
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    this.notice = isCopied ? this.stage.strings.linkCopied : link;
    if (isCopied) setTimeout(() => Object.assign(this, { notice: undefined }), NOTICE_MS);
  }

  async attempt(action: Promise<unknown>): Promise<void> {
    this.notice = undefined;
    await action.catch((error: ThreadlineError) => {
      this.notice = reasonOf(this.stage.strings, error);
    });
  }

  #renderEdited(): TemplateResult {
    const { strings, me } = this.stage;
    if (!EditPolicy.canReadRevisions(this.comment, me)) return html`<span class="meta">${strings.edited}</span>`;
    const toggle = (): unknown => Object.assign(this, { hasHistory: !this.hasHistory });
    return html`<button class="meta edited" aria-expanded=${!!this.hasHistory} @click=${toggle}>${strings.edited}</button>`;
  }

  #renderBody(): unknown {
    const { stage, comment } = this;
    if (comment.erased) return html`<p class="note">${stage.strings.erasedBody}</p>`;
    if (!comment.body) return nothing;
    const names = stage.session.people.mentionedIn(comment);
    return guard([comment.body, stage.strings, stage.resourceUrl, [...names].join()], () =>
      markdown(stage, comment.body, names),
    );
  }

  #renderEditor(): TemplateResult {
    const { strings } = this.stage;
    return composer(this.stage, {
      place: this.#place,
      label: strings.editLabel,
      action: strings.save,
      initial: this.#editedFrom,
      edited: this.comment,
      focus: this.#editedFrom && "atOnce",
      onSubmit: (draft) => this.#save(draft),
      onCancel: () => this.#leave(),
    });
  }

  #renderConfirmation(): TemplateResult {
    const { strings, store } = this.stage;
    return confirmation(strings, strings.confirmDelete(this.replyCount ?? 0), strings.delete, {
      confirm: () => this.attempt(store.remove(this.comment)),
      cancel: () => this.#leave(),
    });
  }

  #leave(): void {
    this.mode = undefined;
    this.notice = undefined;
  }

  async #save(draft: Draft): Promise<boolean> {
    const { store, strings, session } = this.stage;
    this.notice = undefined;
    try {
      const { version, unreachable } = await store.edit(this.comment, draft);
      this.unreachable = unreachable;
      const latest = session.drafts.get(this.#place) ?? draft;
      const files = latest.files?.filter(({ key }) => !draft.files?.some((each) => each.key === key));
      const isAllSaved = latest.text === draft.text && !files?.length && latest.dropped === draft.dropped;
      // What was typed meanwhile stays in the editor, as an edit of the version just saved.
      if (isAllSaved) this.mode = undefined;
      else session.drafts.set(this.#place, { ...latest, files, version });
      return isAllSaved;
    } catch (error) {
      const current = (error as ThreadlineError).data?.comment as Comment | undefined;
      // The user has now been told, so saving again replaces that version.
      // An edit that has no text is kept, with that version, only if it lists what it drops.
      const latest = session.drafts.get(this.#place) ?? { ...draft, dropped: draft.text ? undefined : [] };
      if (current) session.drafts.set(this.#place, { ...latest, version: current.version });
      // Cancelling an edit stops the uploads that its save was waiting for.
      if (this.mode) this.notice = current ? strings.editConflict : reasonOf(strings, error as ThreadlineError);
      return false;
    }
  }
}
