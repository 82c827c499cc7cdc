import type { Comment } from "@threadline/client";
import {
  type DiscussionStore,
  type Focus,
  isThread,
  keyOf,
  placeOf,
  type Thread,
  type TimelineState,
} from "@threadline/store";
import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { baseStyles } from "../common/base-styles.ts";
import { markdownStyles } from "../common/markdown.ts";
import { SessionElement } from "../common/session-element.ts";
import { failure, isReconnecting, loading, sessionFailure } from "../common/states.ts";
import { isSameFields } from "../common/view.ts";
import { composerStyles } from "../composer/composer-styles.ts";
import { SeenTracker } from "../seen.ts";
import { defaultStrings } from "../strings.ts";
import { commentStyles } from "./comment-styles.ts";
import { orphanView } from "./orphan-view.ts";
import { holdStill, isInView, rendered, scrollTo } from "./scrolling.ts";
import type { Stage } from "./stage.ts";
import { type ThreadView, unreadDivider } from "./thread-view.ts";
import { timelineStyles } from "./timeline-styles.ts";
import { unsentView } from "./unsent-view.ts";

/** What a timeline and a single thread have in common. */
export abstract class DiscussionElement<Shown extends DiscussionStore<TimelineState>> extends SessionElement<Shown> {
  static override styles = [baseStyles, markdownStyles, commentStyles, composerStyles, timelineStyles];
  static override properties: PropertyDeclarations = { linkTo: { attribute: false } };

  /** Makes the address for "Copy link", for a page that has its own use for the fragment. */
  declare linkTo?: ((comment: Comment) => string) | undefined;

  protected stage?: Stage;
  #seen?: { store: Shown; tracker: SeenTracker };
  #shown?: TimelineState;
  readonly #linkTo = (comment: Comment): string =>
    this.linkTo?.(comment) ?? new URL(`#comment-${comment.id}`, location.href).href;

  protected abstract renderLoaded(stage: Stage, state: TimelineState): unknown;

  protected look(): Pick<Stage, "hideQuote" | "unfolded"> {
    return {};
  }

  /** Other comments are on screen now. */
  protected onScroll(): void {}

  /** What to say if the server has nothing for this user. */
  protected notFound(): string | undefined {
    return undefined;
  }

  protected override start(store: Shown, signal: AbortSignal): void {
    if (this.#seen?.store !== store) this.#seen = { store, tracker: new SeenTracker(store, () => this.onScroll()) };
    this.#seen.tracker.start(signal);
    const stop = this.view?.session.outbox.subscribe(() => this.requestUpdate());
    signal.addEventListener("abort", () => stop?.());
  }

  override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { view, store } = this;
    const state = store?.getState();
    const { resource, place, me, canWrite = false } = state ?? {};
    const seen = this.#seen?.tracker;
    const parts = view &&
      store &&
      resource &&
      place &&
      me &&
      seen && { ...view, store, resource, place, me, canWrite, seen };
    const stage = parts && { ...parts, ...this.look(), linkTo: this.#linkTo, resourceUrl: state?.url };
    if (!stage || !isSameFields(this.stage, stage)) this.stage = stage;

    const before = this.#shown;
    this.#shown = state;
    if (state?.focus && state.focus !== before?.focus && !state.focus.isGone) void this.#reveal(state.focus);
    else if (
      before?.status === "ready" &&
      (before.entries !== state?.entries || before.githubItems !== state.githubItems)
    ) {
      void holdStill(this);
    }
  }

  override render(): unknown {
    const { view, stage } = this;
    const state = this.store?.getState();
    if (view && state?.error) return failure(view, state.error, this.notFound());
    if (!stage || !state) return loading(view?.strings ?? defaultStrings);
    const { strings, session } = stage;
    const isOffline = isReconnecting(stage);
    const news = state.arrived && strings.newComment(session.people.get(state.arrived.author).name);
    return keyed(
      stage.store,
      html`<div class="timeline" part="timeline" role="group" aria-label=${strings.timeline} tabindex="-1">
        ${this.renderLoaded(stage, state)}${sessionFailure(stage)}
        <p class="meta ${isOffline ? "loose status" : "unseen"}" part="status" role="status">${isOffline ? strings.reconnecting : news}</p>
      </div>`,
    );
  }

  protected renderThread(stage: Stage, state: TimelineState, thread: Thread): TemplateResult {
    const { id, resolvedAt } = thread.comment;
    const { firstUnreadId } = state;
    const unreadReplyId = thread.replies.find((reply) => reply.id === firstUnreadId)?.id;
    // Inside a folded thread, the divider would not be seen.
    const isDivided = id === firstUnreadId || (resolvedAt && unreadReplyId);
    return html`${isDivided ? unreadDivider(stage.strings) : nothing}
      <threadline-thread-view
        .stage=${stage} .thread=${thread} .unsent=${state.unsent.filter(({ parentId }) => parentId === id)}
        .unreadIds=${state.unread.flatMap((each) => (each.threadId === id ? each.id : []))}
        .unreachable=${stage.session.outbox.getState().unreachable[placeOf({ ...stage.resource, parentId: id })]}
        .firstUnreadId=${isDivided ? undefined : unreadReplyId}
      ></threadline-thread-view>`;
  }

  /** What the user has written that has no thread on screen to show it. */
  protected renderStrays(stage: Stage, { entries, unsent, orphans }: TimelineState): TemplateResult[] {
    const threads = new Set(unsent.length > 0 ? entries.filter(isThread).map(keyOf) : []);
    return [
      ...unsent
        .filter(({ parentId = "" }) => !threads.has(parentId))
        .map((each) => html`<li class="card">${unsentView(stage, each)}</li>`),
      ...orphans.map((place) => html`${keyed(place, html`<li class="card">${orphanView(stage, place)}</li>`)}`),
    ];
  }

  /** The page is scrolled to what is unread only if the user is looking at the timeline, and has not scrolled it. */
  async #reveal({ id, reason }: Focus): Promise<void> {
    const mayScroll = reason !== "unread" || isInView(this, "top");
    await rendered(this);
    for (const view of this.renderRoot.querySelectorAll<ThreadView>("threadline-thread-view")) {
      if ([view.thread.comment, ...view.thread.replies].some((comment) => comment.id === id)) view.isUnfolded = true;
    }
    await rendered(this);
    const article = this.renderRoot.querySelector<HTMLElement>(`[data-id="${CSS.escape(id)}"] article`);
    if (!article) return;
    if (reason === "link") {
      this.renderRoot.querySelector(".linked-to")?.classList.remove("linked-to");
      article.classList.add("linked-to");
      article.focus({ preventScroll: true });
    }
    if (mayScroll && !isInView(article, "whole")) scrollTo(article);
  }
}
