import type { Comment } from "@threadline/client";
import type { TimelineModel } from "./timeline-model.ts";

const SETTLE_MS = 400;

/** Moves the read marker to the newest comment that has been on screen in a visible tab. */
export class ReadTracker {
  readonly #model: TimelineModel;
  readonly #observer = new IntersectionObserver((seen) => this.#onIntersection(seen));
  readonly #onScreen = new Set<Element & { comment?: Comment }>();
  readonly #schedule = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#markRead(), SETTLE_MS);
  };
  #timer?: ReturnType<typeof setTimeout>;
  #marked = "";

  constructor(model: TimelineModel) {
    this.#model = model;
    document.addEventListener("visibilitychange", this.#schedule);
  }

  observe(element: Element): void {
    this.#observer.observe(element);
  }

  unobserve(element: Element): void {
    this.#observer.unobserve(element);
    this.#onScreen.delete(element);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.#schedule);
  }

  #onIntersection(seen: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of seen) this.#onScreen[isIntersecting ? "add" : "delete"](target);
    this.#schedule();
  }

  #markRead(): void {
    const { session, resource } = this.#model;
    const [newest] = [...this.#onScreen]
      .flatMap(({ comment }) => comment ?? [])
      .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
    if (document.hidden || !newest || placeOf(newest) <= this.#marked) return;
    this.#marked = placeOf(newest);
    session.client.markResourceRead({ ...resource, commentId: newest.id }).catch(() => {
      this.#marked = "";
    });
  }
}

function placeOf({ createdAt, id }: Comment): string {
  return createdAt + id;
}
