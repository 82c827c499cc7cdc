import { isThread, type Session, type ThreadStore, type TimelineState } from "@threadline/store";
import { html, type TemplateResult } from "lit";
import { DiscussionElement } from "./discussion-element.ts";
import type { Stage } from "./stage.ts";

/** One thread on its own, as in a side panel. */
export class ThreadlineThread extends DiscussionElement<ThreadStore> {
  static override properties = {
    threadId: { attribute: "thread-id" },
    hideQuote: { attribute: "hide-quote", type: Boolean },
    unfolded: { type: Boolean },
  };

  /** The id of any comment in it. */
  declare threadId?: string | undefined;
  /** For a thread that is shown beside its anchor. */
  declare hideQuote?: boolean | undefined;
  /** It shows its comments from the start, even if it is resolved. */
  declare unfolded?: boolean | undefined;

  protected override look(): Pick<Stage, "hideQuote" | "unfolded"> {
    return { hideQuote: this.hideQuote, unfolded: this.unfolded };
  }

  protected override inputs(): unknown[] {
    return [this.threadId];
  }

  protected override createStore(session: Session): ThreadStore | undefined {
    return this.threadId ? session.thread(this.threadId) : undefined;
  }

  protected override notFound(): string | undefined {
    return this.view?.strings.threadNotFound;
  }

  protected override renderLoaded(stage: Stage, state: TimelineState): TemplateResult {
    const thread = state.entries.find(isThread);
    return html`<ol>
      <li>${thread ? this.renderThread(stage, state, thread) : html`<p class="state loose" part="empty" role="status">${stage.strings.threadGone}</p>`}</li>
      ${this.renderStrays(stage, state)}
    </ol>`;
  }
}
