import type { Comment } from "@threadline/client";
import type { ResourceRef } from "@threadline/domain";
import type { DiscussionStore, DraftPlace, Me, TimelineState } from "@threadline/store";
import type { PropertyDeclarations } from "lit";
import { InnerElement } from "../common/inner-element.ts";
import type { View } from "../common/view.ts";
import type { SeenTracker } from "../seen.ts";

/** What a timeline or a thread lends to all that it shows. It is a new object when any of it changes. */
export interface Stage extends View {
  store: DiscussionStore<TimelineState>;
  resource: ResourceRef;
  /** Where a new thread goes. */
  place: DraftPlace;
  /** With the role that they have on this resource. */
  me: Me;
  canWrite: boolean;
  seen: SeenTracker;
  hideQuote?: boolean;
  /** A resolved thread shows its comments from the start. */
  unfolded?: boolean;
  linkTo(comment: Comment): string;
}

/** A part of a timeline whose comments count as read once it has been on screen. */
export abstract class StagedElement extends InnerElement {
  static override properties: PropertyDeclarations = { stage: {} };
  declare stage: Stage;

  protected abstract shownIds(): string[];

  protected watchSeen(): void {
    this.stage.seen.observe(this, () => this.shownIds());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.watchSeen();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stage.seen.unobserve(this);
  }
}

/** For a property that is a new list on each render, and mostly of the same things. */
export const SAME_ITEMS = {
  hasChanged: (next: unknown[], last?: unknown[]): boolean =>
    next.length !== last?.length || next.some((each, at) => each !== last[at]),
};
