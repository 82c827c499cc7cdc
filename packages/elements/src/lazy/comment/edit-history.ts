import type { Comment, ThreadlineError } from "@threadline/client";
import { EditPolicy } from "@threadline/domain";
import type { HistoryStore } from "@threadline/store";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { InnerElement } from "../../common/inner-element.ts";
import { markdown } from "../../common/markdown.ts";
import { loading, reasonOf } from "../../common/states.ts";
import { Subscription } from "../../common/subscription.ts";
import { time } from "../../common/time.ts";
import { confirmation } from "../../timeline/confirmation.ts";
import type { Stage } from "../../timeline/stage.ts";
import { adopt, css } from "../dom.ts";

const styles = css`
  .history { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding-inline-start: 12px; border-inline-start: 2px solid var(--_border); color: var(--_muted); }
  .purge { justify-self: start; }
`;

export class EditHistory extends InnerElement {
  static override properties = { stage: {}, comment: {}, isConfirming: {}, problem: {} };
  declare stage: Stage;
  declare comment: Comment;
  declare isConfirming?: boolean;
  declare problem?: ThreadlineError;

  readonly #history = new Subscription<HistoryStore>(this);

  override willUpdate(): void {
    adopt(this, styles);
    if (!this.#history.store) this.#history.use(this.stage.session.history(this.comment));
  }

  override updated(changed: PropertyValues<this>): void {
    if (changed.has("isConfirming")) this.querySelector<HTMLElement>(".confirm .quiet, .purge")?.focus();
  }

  override render(): TemplateResult {
    const { stage, comment } = this;
    const { strings } = stage;
    const { status, revisions = [], error = this.problem } = this.#history.store?.getState() ?? {};
    const names = stage.session.people.mentionedIn(comment);
    return html`<div class="history" part="history" role="group" aria-label=${strings.history}>
      ${status === "loading" ? loading(strings) : nothing}
      ${revisions.map(({ body, createdAt }) => html`<div>${time(stage, createdAt)}${markdown(stage, body, names)}</div>`)}
      ${status === "ready" && revisions.length === 0 ? html`<p class="note">${strings.noHistory}</p>` : nothing}
      ${revisions.length > 0 && EditPolicy.canPurgeRevisions(comment, stage.me) ? this.#renderPurge() : nothing}
      ${error ? html`<p class="problem" role="alert">${reasonOf(strings, error)}</p>` : nothing}
    </div>`;
  }

  #renderPurge(): TemplateResult {
    const { strings } = this.stage;
    const ask = (isConfirming: boolean) => (): unknown => Object.assign(this, { isConfirming, problem: undefined });
    if (!this.isConfirming)
      return html`<button class="button purge" @click=${ask(true)}>${strings.purgeHistory}</button>`;
    const purge = (): unknown =>
      this.#history.store?.purge().then(ask(false), (problem) => Object.assign(this, { problem }));
    return confirmation(strings, strings.confirmPurge, strings.remove, { confirm: purge, cancel: ask(false) });
  }
}
