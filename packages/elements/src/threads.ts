import type { Comment } from "@threadline/client";
import type { Session } from "@threadline/store";
import { css, html } from "lit";
import { baseStyles } from "./common/base-styles.ts";
import { lazyElement } from "./common/define.ts";
import { markdownStyles } from "./common/markdown.ts";
import { SessionElement } from "./common/session-element.ts";
import { loading } from "./common/states.ts";
import { defaultStrings } from "./strings.ts";
import { commentStyles } from "./timeline/comment-styles.ts";

const loadPanel = lazyElement("thread-panel", async () => (await import("./lazy/threads/thread-panel.ts")).ThreadPanel);

/** The panel beside a document, which lists its anchored threads. */
export class ThreadlineThreads extends SessionElement<Session> {
  static override styles = [
    baseStyles,
    markdownStyles,
    commentStyles,
    css`:host { display: flex; flex-direction: column; }`,
  ];
  static override properties = {
    resourceType: { attribute: "resource-type" },
    resourceId: { attribute: "resource-id" },
    commentId: { attribute: "comment-id" },
    linkTo: { attribute: false },
  };

  declare resourceType?: string | undefined;
  declare resourceId?: string | undefined;
  /** The comment to open at. Without it, `#comment-<id>` in the page's address says. */
  declare commentId?: string | undefined;
  declare linkTo?: ((comment: Comment) => string) | undefined;

  protected override createStore(session: Session): Session {
    return session;
  }

  override render(): unknown {
    const { view, resourceType, resourceId, commentId, linkTo } = this;
    if (!view || !resourceType || !resourceId) return loading(defaultStrings);
    return html`<threadline-thread-panel ${loadPanel(view)} .view=${view} .options=${{ resourceType, resourceId, commentId, linkTo }}></threadline-thread-panel>`;
  }
}
