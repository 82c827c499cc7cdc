import type { ResourceRef } from "@threadline/domain";
import { type PresenceState, type PresenceStore, presenceOf } from "@threadline/store";
import type { PropertyDeclarations } from "lit";
import { InnerElement } from "../../common/inner-element.ts";
import { Subscription } from "../../common/subscription.ts";
import type { View } from "../../common/view.ts";
import { adopt } from "../dom.ts";
import { presenceStyles } from "./presence-styles.ts";

/** Shows something of who is on a resource. The user is there for as long as one of these is in the page. */
export abstract class PresencePart extends InnerElement {
  static override properties: PropertyDeclarations = { view: {}, resource: {} };
  declare view: View;
  declare resource: ResourceRef;

  readonly #presence = new Subscription<PresenceStore>(this);

  protected get state(): PresenceState {
    return presenceOf(this.view.session, this.resource).getState();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    adopt(this, presenceStyles);
    this.hidden = false;
    this.requestUpdate();
  }

  override willUpdate(): void {
    if (this.isConnected) this.#presence.use(presenceOf(this.view.session, this.resource));
  }
}
