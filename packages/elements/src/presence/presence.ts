import type { Session } from "@threadline/store";
import { css, html, nothing } from "lit";
import { baseStyles } from "../common/base-styles.ts";
import { SessionElement } from "../common/session-element.ts";
import { loadFaces } from "./presence-views.ts";

/** Who is here. It has its height from the start, so that nothing moves when they come. */
export class ThreadlinePresence extends SessionElement<Session> {
  static override properties = {
    resourceType: { attribute: "resource-type" },
    resourceId: { attribute: "resource-id" },
  };
  static override styles = [baseStyles, css`:host { display: inline-flex; height: 32px; vertical-align: middle; }`];

  declare resourceType?: string | undefined;
  declare resourceId?: string | undefined;

  protected override inputs(): unknown[] {
    return [this.resourceType, this.resourceId];
  }

  protected override createStore(session: Session): Session | undefined {
    return this.resourceType && this.resourceId ? session : undefined;
  }

  /** The stream opens before the faces have loaded, and would otherwise have to open again for them. */
  protected override start(session: Session, signal: AbortSignal): void {
    session.watch(signal, { resource: `${this.resourceType}:${this.resourceId}`, presence: true, onChange() {} });
  }

  override render(): unknown {
    const { view, resourceType, resourceId } = this;
    if (!this.store || !view?.hasPresence) return nothing;
    return html`<threadline-faces hidden ${loadFaces(view)} .view=${view} .resource=${{ resourceType, resourceId }}></threadline-faces>`;
  }
}
