import type { Comment } from "@threadline/client";
import { anchorKey, type ResourceRef } from "@threadline/domain";
import type { AnchorsState, AnchorsStore, Session } from "@threadline/store";
import type { RevealEvent } from "../../annotations/reveal-event.ts";
import { scrollToPlace } from "./geometry/scroll-to-place.ts";
import { windowBox } from "./geometry/sight.ts";
import { anchoredThreadOf } from "./linked-thread.ts";
import type { Place } from "./places/place.ts";
import { Placer } from "./places/placer.ts";
import { type Item, itemsOf, type PlacedItem, placedOf, placementsOf } from "./scene.ts";
import { SHEET_MEDIA, SHEET_SHARE } from "./styles.ts";

interface Options {
  content: HTMLElement;
  session: Session;
  resource: ResourceRef;
  store: AnchorsStore;
  signal: AbortSignal;
  onChange(): void;
}

/** Which threads are where on one resource's content, and which is open or being written. */
export class Annotator {
  items: Item[] = [];
  placed: PlacedItem[] = [];
  /** The threads that one click was on. Otherwise "next" goes through all. */
  group?: string[];
  /** The comment that a link named, which may be a reply. */
  linked?: { threadId: string; commentId: string };
  readonly #options: Options;
  readonly #placer: Placer;
  #state: AnchorsState;
  #draft?: Place;
  #typedIn?: Place;
  #preview?: Place;
  #visitor?: Comment;
  #wanted?: { id: string; isAsked?: boolean };
  #lastLink?: string;

  constructor(options: Options) {
    const { content, store, signal } = options;
    this.#options = options;
    this.#state = store.initialState;
    this.#placer = new Placer(content, signal, () => this.#onFound());
    const stop = store.subscribe((state) => this.#onState(state));
    signal.addEventListener("abort", () => {
      stop();
      store.setPlacements(new Map());
    });
    this.#onState(store.getState());
  }

  /** The place of the thread that the user is starting. */
  get draft(): Place | undefined {
    const draft = this.#draft;
    return draft && { ...draft, target: this.#placer.found.get(anchorKey(draft.anchor))?.target ?? draft.target };
  }

  get active(): Item | undefined {
    return this.items.find(({ id }) => id === this.#state.activeId);
  }

  /** The panel itself shows a thread that was opened there. */
  get hasCard(): boolean {
    const { canWrite, activatedBy } = this.#state;
    return this.#draft ? canWrite : this.#isSettled && activatedBy !== "panel";
  }

  get cardPlace(): Place | undefined {
    return this.draft ?? this.placed.find(({ id }) => id === this.#state.activeId);
  }

  /** What is open, pointed at or being chosen. */
  get lit(): Place[] {
    const { activeId, hoveredId } = this.#state;
    const threads = this.placed.filter(({ id }) => id === activeId || id === hoveredId);
    return [...threads, this.draft, this.#preview].filter((place) => place !== undefined);
  }

  /** A stray click must not close it then: a pin's draft could never be reached again. */
  get isWriting(): boolean {
    return this.#draft !== undefined && this.#draft === this.#typedIn;
  }

  /** Whether the active thread has been looked for, so that it can be shown where it belongs. */
  get #isSettled(): boolean {
    return this.#placer.found.has(this.active?.key ?? "");
  }

  typed(): void {
    this.#typedIn = this.#draft;
  }

  preview(place: Place | undefined): void {
    this.#preview = place;
    this.#options.onChange();
  }

  start(place: Place | undefined): void {
    this.#draft = place;
    this.#options.store.activate(undefined);
    this.#refresh();
    if (place && matchMedia(SHEET_MEDIA).matches) this.#scrollTo(place);
  }

  /** Opens the first of them. */
  open(items: Item[]): void {
    this.group = items.length > 1 ? items.map(({ id }) => id) : undefined;
    if (items[0]) this.goTo(items[0].id, matchMedia(SHEET_MEDIA).matches);
  }

  goTo(id: string, scrolls = true): void {
    this.#options.store.activate(id, "document");
    if (scrolls) this.#want(id);
  }

  close(): void {
    this.start(undefined);
  }

  /** The draft has gone to the outbox, and stays open as a thread. */
  submitted(): void {
    const key = this.#draft && anchorKey(this.#draft.anchor);
    const sent = this.items.findLast((item) => item.key === key);
    if (sent) this.open([sent]);
    else this.close();
  }

  async followLink(commentId: string | undefined): Promise<void> {
    const { session, resource, store, signal } = this.#options;
    this.#lastLink = commentId;
    const root = commentId && (await anchoredThreadOf(session.client, resource, commentId));
    if (!root || signal.aborted || this.#lastLink !== commentId) return;
    this.#visitor = root;
    this.linked = { threadId: root.id, commentId };
    store.activate(root.id, "link");
    this.#want(root.id);
  }

  #onState(state: AnchorsState): void {
    const [before, wasActive] = [this.#state, this.active];
    const { activeId, activatedBy, threads, unsent } = state;
    this.#state = state;
    if (activeId !== before.activeId) this.#onActivated(activeId);
    if (activeId !== before.activeId || threads !== before.threads || unsent !== before.unsent) this.#refresh();
    if (activeId && activeId !== before.activeId && activatedBy !== "document") this.#want(activeId);
    if (wasActive && wasActive.id === activeId && !this.active) {
      // One that was unsent has arrived under its real id. Any other has been resolved or deleted.
      const heir = wasActive.unsent && this.items.findLast(({ key }) => key === wasActive.key);
      this.#options.store.activate(heir?.id, "document");
    }
  }

  #onActivated(id: string | undefined): void {
    this.#wanted = undefined;
    if (id) this.#draft = undefined;
    if (!this.group?.includes(id ?? "")) this.group = undefined;
    if (this.linked?.threadId !== id) this.linked = undefined;
    if (this.#visitor?.id !== id) this.#visitor = undefined;
    if (id && !this.#visitor && this.#state.activatedBy !== "document" && !this.active) void this.#visit(id);
  }

  async #visit(id: string): Promise<void> {
    const { session, resource, signal } = this.#options;
    const root = await anchoredThreadOf(session.client, resource, id);
    if (signal.aborted || this.#state.activeId !== id) return;
    this.#visitor = root;
    this.#refresh();
  }

  #refresh(): void {
    if (this.#state.threads.some(({ comment }) => comment.id === this.#visitor?.id)) this.#visitor = undefined;
    this.items = itemsOf(this.#state, this.#visitor);
    const anchors = new Map(this.items.map(({ key, anchor }) => [key, anchor]));
    if (this.#draft) anchors.set(anchorKey(this.#draft.anchor), this.#draft.anchor);
    this.#placer.want(anchors);
    this.#onFound();
  }

  #onFound(): void {
    const { store, onChange } = this.#options;
    this.placed = placedOf(this.items, this.#placer.found);
    const placements = placementsOf(this.items, this.#placer.found);
    if (JSON.stringify([...placements]) !== JSON.stringify([...store.getState().placements]))
      store.setPlacements(placements);
    this.#reveal();
    onChange();
  }

  #want(id: string): void {
    this.#wanted = { id };
    this.#reveal();
  }

  /** An anchor that is not shown stays wanted, so that it is scrolled to when the host renders it. */
  #reveal(): void {
    const [wanted, active] = [this.#wanted, this.active];
    if (!wanted || active?.id !== wanted.id || !this.#isSettled) return;
    const place = this.placed.find(({ id }) => id === wanted.id);
    if (place) {
      this.#wanted = undefined;
      this.#scrollTo(place);
    } else if (!wanted.isAsked) {
      wanted.isAsked = true;
      const options = { detail: { threadId: active.id, anchor: active.anchor }, bubbles: true, composed: true };
      this.#options.content.dispatchEvent(new CustomEvent("threadline-reveal", options) satisfies RevealEvent);
    }
  }

  #scrollTo(place: Place): void {
    const room = windowBox();
    if (matchMedia(SHEET_MEDIA).matches && this.#state.activatedBy !== "panel") room.height *= 1 - SHEET_SHARE;
    scrollToPlace(place, room);
  }
}
