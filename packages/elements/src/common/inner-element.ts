import { LitElement } from "lit";

/** A part of one of our elements. It renders into its host's shadow root, so the host's styles and parts reach it. */
export class InnerElement extends LitElement {
  override createRenderRoot(): HTMLElement {
    return this;
  }
}
