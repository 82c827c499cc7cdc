import type { Comment } from "@threadline/client";
import type { PropertyDeclarations } from "lit";
import { InnerElement } from "../common/inner-element.ts";
import type { ReadTracker } from "./read-tracker.ts";
import type { TimelineModel } from "./timeline-model.ts";

/** What a timeline lends to all that it shows. */
export interface Stage {
  model: TimelineModel;
  tracker: ReadTracker;
  linkTo(comment: Comment): string;
}

/** A part of a timeline whose comment counts as read once it has been on screen. */
export abstract class StagedElement extends InnerElement {
  static override properties: PropertyDeclarations = { stage: {} };
  declare stage: Stage;
  abstract readonly comment: Comment | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.stage.tracker.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stage.tracker.unobserve(this);
  }
}
