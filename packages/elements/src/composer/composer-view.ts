import type { Attachment, Comment } from "@threadline/client";
import { countCodePoints, LIMITS } from "@threadline/domain";
import {
  type Draft,
  type DraftPlace,
  type DraftStore,
  EMPTY_DRAFT,
  isEmpty,
  keptFiles,
  namesIn,
} from "@threadline/store";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { icon } from "../common/icons.ts";
import { InnerElement } from "../common/inner-element.ts";
import { markdown } from "../common/markdown.ts";
import { Subscription } from "../common/subscription.ts";
import type { View } from "../common/view.ts";
import { tray } from "../files/file-views.ts";
import { tellTyping } from "../presence/presence-views.ts";
import { Field } from "./field.ts";
import { FileIntake } from "./file-intake.ts";

const COUNTER_FROM = 500;

export interface ComposerOptions {
  /** Names the draft, and says whom the picker offers. */
  place: DraftPlace;
  label: string;
  action: string;
  /** What an edit starts from, if there is no draft of it. */
  initial?: Draft;
  /** The comment that is edited, for its files. */
  edited?: Comment;
  /** Whether it takes the focus when it appears: always, or only if nothing has it. */
  focus?: "atOnce" | "ifLost";
  /** The draft is kept if this resolves with false. */
  onSubmit(draft: Draft): unknown;
  onCancel?(): void;
}

export class ComposerView extends InnerElement {
  static override properties = { view: {}, options: {}, isPreviewing: {}, isSubmitting: {}, isOverLimit: {} };
  declare view: View;
  declare options: ComposerOptions;
  declare isPreviewing?: boolean;
  declare isSubmitting?: boolean;
  declare isOverLimit?: boolean;

  readonly #kept = new Subscription<DraftStore>(this);
  readonly #field = new Field(this, (written) => this.#type(written));
  readonly #intake = new FileIntake(this, (files) => this.#attach(files));
  /** What stands in for a draft while there is none. An edit that has been emptied still has its version. */
  #blank = EMPTY_DRAFT;

  get #draft(): Draft {
    const kept = this.#kept.store?.getState();
    return kept && !isEmpty(kept) ? kept : this.#blank;
  }

  get #keptFiles(): Attachment[] {
    return keptFiles(this.options.edited ?? {}, this.#draft);
  }

  get #canSubmit(): boolean {
    const { text, files } = this.#draft;
    const length = countCodePoints(text.trim());
    return !!(length || files?.length || this.#keptFiles.length) && length <= LIMITS.bodyLength && !this.isSubmitting;
  }

  /** With the caret at the end. */
  override focus(): void {
    this.isPreviewing = false;
    void this.updateComplete.then(() => this.#field.focus());
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const { place, initial } = this.options;
    const [view = this.view, options = this.options] = [changed.get("view"), changed.get("options")];
    const isSame = view.session === this.view.session && JSON.stringify(options.place) === JSON.stringify(place);
    if (this.#kept.store && isSame) return;
    this.#blank = initial ?? EMPTY_DRAFT;
    this.#kept.use(this.view.session.draft(place));
    this.#field.forget();
  }

  override firstUpdated(): void {
    const { focus } = this.options;
    if (focus === "atOnce" || (focus === "ifLost" && document.activeElement === document.body)) this.focus();
  }

  override render(): TemplateResult {
    const { strings } = this.view;
    const { place, label, action, onCancel } = this.options;
    const draft = this.#draft;
    const body = draft.text.trim();
    const left = LIMITS.bodyLength - countCodePoints(body);
    const togglePreview = (): unknown => Object.assign(this, { isPreviewing: !this.isPreviewing });
    const load = (): unknown => this.#field.loadEditor();
    return html`<div class="composer" part="composer" data-drop=${this.#intake.isDragging ? strings.dropFiles : nothing} @focusin=${load} @pointerenter=${load} @keydown=${this.#onKey}>
      <div class="field" ?hidden=${this.isPreviewing}>${this.#field.render({ ...this.view, place, label, draft })}</div>
      ${this.isPreviewing ? markdown(this.view, body, namesIn(draft)) : nothing}
      ${tray(this.view, { files: draft.files, kept: this.#keptFiles, remove: (key) => this.#remove(key) })}
      ${this.isOverLimit ? html`<p class="problem" role="alert">${strings.tooManyFiles(LIMITS.attachments)}</p>` : nothing}
      <div class="row wrap" @mousedown=${keepCaret}>
        <div class="toolbar" part="toolbar"></div>
        <span class="meta ${left < 0 ? "problem" : ""}" role="status">${left <= COUNTER_FROM ? strings.charactersLeft(left) : ""}</span>
        <button class="tool" ?hidden=${!body} title=${strings.preview} aria-label=${strings.preview} aria-pressed=${!!this.isPreviewing} @click=${togglePreview}>${icon("eye")}</button>
        <button class="tool" part="attach" title=${strings.attach} aria-label=${strings.attach} @click=${() => this.#intake.pick()}>${icon("clip")}</button>
        ${onCancel ? html`<button class="quiet" @click=${this.#cancel}>${strings.cancel}</button>` : nothing}
        <button class="button primary" part="submit" ?disabled=${!this.#canSubmit} @click=${this.#submit}>${action}</button>
      </div>
    </div>`;
  }

  #type(written: Partial<Draft>): void {
    this.#write(written);
    void tellTyping(this.view, this.options.place);
  }

  #write(written: Partial<Draft>): void {
    const draft = { ...this.#draft, ...written };
    this.#blank = { ...EMPTY_DRAFT, version: draft.version };
    this.#kept.store?.set(draft);
    this.requestUpdate();
  }

  #attach(files: File[]): void {
    const { text, people, version } = this.#draft;
    this.isOverLimit = !!this.#kept.store?.attach(files, this.#keptFiles.length).length;
    // An edit may become a draft only now, and must bring its text and version along.
    this.#write({ text, people, version });
    if (!this.querySelector(".field:focus-within")) this.focus();
  }

  #remove(key: string): void {
    const { files = [], dropped = [] } = this.#draft;
    const left = files.filter((each) => each.key !== key);
    this.#write(left.length < files.length ? { files: left } : { dropped: [...dropped, key] });
    this.isOverLimit = false;
    this.focus();
  }

  #onKey(event: KeyboardEvent): void {
    // Safari ends a composition before the keydown that confirms it, and marks that one with 229.
    if (event.defaultPrevented || event.isComposing || event.keyCode === 229) return;
    const draft = this.#draft;
    const isUntouched = draft.text === (this.options.initial?.text ?? "") && isEmpty({ ...draft, text: "" });
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void this.#submit();
    else if (event.key === "Escape" && isUntouched && this.options.onCancel) this.#cancel();
    else return;
    event.preventDefault();
  }

  async #submit(): Promise<void> {
    const draft = this.#draft;
    const { store } = this.#kept;
    if (!this.#canSubmit) return;
    this.isOverLimit = false;
    this.isSubmitting = true;
    if (!this.querySelector(".field:focus-within")) this.focus();
    if ((await this.options.onSubmit(draft)) !== false) {
      store?.clear();
      this.#field.forget();
      void tellTyping(this.view, this.options.place);
    }
    this.isSubmitting = false;
  }

  #cancel(): void {
    this.#kept.store?.clear();
    void tellTyping(this.view, this.options.place);
    this.options.onCancel?.();
  }
}

/** The second press of a double click comes through the button, which is disabled by then. */
function keepCaret(event: MouseEvent): void {
  if (event.target === event.currentTarget) event.preventDefault();
}

export function composer(view: View, options: ComposerOptions): TemplateResult {
  return html`<threadline-composer-view .view=${view} .options=${options}></threadline-composer-view>`;
}
