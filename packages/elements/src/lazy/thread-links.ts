import type { Comment, ThreadlineError } from "@threadline/client";
import { isSameResource, type ResourceRef } from "@threadline/domain";
import { mayPass, type Session } from "@threadline/store";
import type { NavigateEvent } from "../inbox/navigate-event.ts";
import { commentInAddress } from "../timeline/comment-in-address.ts";
import { rootOf } from "./root-of.ts";

type OnFound = (root: Comment, commentId: string) => void;

/** Finds the anchored thread that the page's address, a notification or the host leads to. */
export class ThreadLinks {
  readonly #session: Session;
  readonly #resource: ResourceRef;
  readonly #onFound: OnFound;
  #wanted?: string;

  constructor(session: Session, resource: ResourceRef, signal: AbortSignal, onFound: OnFound) {
    this.#session = session;
    this.#resource = resource;
    this.#onFound = onFound;
    const onNavigate = ({ detail }: NavigateEvent): unknown =>
      isSameResource(detail, resource) && this.open(detail.commentId);
    addEventListener("hashchange", () => this.open(commentInAddress()), { signal });
    addEventListener("threadline-navigate", onNavigate, { signal, capture: true });
    signal.addEventListener("abort", () => this.open(undefined));
    session.watch(signal, { onRetry: () => this.open(this.#wanted) });
  }

  async open(id: string | undefined): Promise<void> {
    this.#wanted = id;
    if (!id) return;
    try {
      const root = await rootOf(this.#session, id);
      if (id !== this.#wanted) return;
      // A link may be meant for another view of the page.
      if (root.anchor && isSameResource(root, this.#resource)) this.#onFound(root, id);
    } catch (error) {
      if (mayPass(error as ThreadlineError)) return this.#session.retryLater(error as ThreadlineError);
    }
    if (id === this.#wanted) this.#wanted = undefined;
  }
}
