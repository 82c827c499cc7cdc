import { ContextConsumer } from "@lit/context";
import type { Comment } from "@threadline/client";
import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { lazyElement } from "../common/define.ts";
import { providedContext } from "../common/view.ts";

const loadLayer = lazyElement("annotation-layer", async () => (await import("../lazy/annotations/layer.ts")).Layer);

/** Lets people comment on what is inside it. That content is the host's, so neither our styles nor our keys reach it. */
export class ThreadlineAnnotations extends LitElement {
  static override styles = css`:host(:not([hidden])) { display: block; }`;
  static override properties = {
    resourceType: { attribute: "resource-type" },
    resourceId: { attribute: "resource-id" },
    commentId: { attribute: "comment-id" },
    linkTo: { attribute: false },
  };

  declare resourceType?: string | undefined;
  declare resourceId?: string | undefined;
  /** A comment to open, in place of the one in the address. */
  declare commentId?: string | undefined;
  /** Makes the address for "Copy link". */
  declare linkTo?: ((comment: Comment) => string) | undefined;

  readonly #provided = new ContextConsumer(this, { context: providedContext, subscribe: true });

  override render(): TemplateResult {
    const view = this.#provided.value;
    const layer =
      view &&
      html`<threadline-annotation-layer ${loadLayer(view)} exportparts="badge, pin, offer, card" .content=${this}
        .resourceType=${this.resourceType} .resourceId=${this.resourceId} .commentId=${this.commentId} .linkTo=${this.linkTo}
      ></threadline-annotation-layer>`;
    return html`${layer ?? nothing}<slot></slot>`;
  }
}
