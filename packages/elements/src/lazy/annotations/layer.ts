import type { Comment } from "@threadline/client";
import type { ResourceRef } from "@threadline/domain";
import { type AnchorsStore, anchorsOf, type Session } from "@threadline/store";
import { html, type LitElement, nothing, type PropertyValues } from "lit";
import { baseStyles } from "../../common/base-styles.ts";
import { icon } from "../../common/icons.ts";
import { isField } from "../../common/keys.ts";
import { markdownStyles } from "../../common/markdown.ts";
import { SessionElement } from "../../common/session-element.ts";
import type { NavigateEvent } from "../../inbox/navigate-event.ts";
import { commentInAddress } from "../../timeline/comment-in-address.ts";
import { commentStyles } from "../../timeline/comment-styles.ts";
import { Annotator } from "./annotator.ts";
import { cardView } from "./card-view.ts";
import { follow } from "./geometry/follow.ts";
import { frameOf, type Point } from "./geometry/frame.ts";
import { layMarks } from "./geometry/lay-marks.ts";
import { layPopup } from "./geometry/lay-popup.ts";
import { scrollToPlace } from "./geometry/scroll-to-place.ts";
import { boxOf, isInBox, middleOf, windowBox } from "./geometry/sight.ts";
import { Chooser } from "./input/chooser.ts";
import { focusedElement, isCommentKey } from "./input/keys.ts";
import { watchPointer } from "./input/pointer.ts";
import { selectedIn, watchSelection } from "./input/selection.ts";
import { keysView } from "./keys-view.ts";
import { markedAround, POINTS } from "./marked.ts";
import { marksView } from "./marks-view.ts";
import { Highlights } from "./places/highlights.ts";
import { type Place, placeOfElement, placeOfPoint, placeOfRange } from "./places/place.ts";
import { type PlacedItem, pinsAt, quotesAt } from "./scene.ts";
import { layerStyles } from "./styles.ts";

/** All that is drawn over the host's content, and the input that leads to it. */
export class Layer extends SessionElement<AnchorsStore> {
  static override styles = [baseStyles, markdownStyles, commentStyles, layerStyles];
  static override properties = {
    content: {},
    resourceType: {},
    resourceId: {},
    commentId: {},
    linkTo: {},
    selected: { state: true },
    near: { state: true },
    chooser: { state: true },
  };

  declare content: HTMLElement;
  declare resourceType?: string;
  declare resourceId?: string;
  declare commentId?: string;
  declare linkTo?: (comment: Comment) => string;
  declare selected?: Range;
  /** The marked element that has the pointer or the focus. */
  declare near?: Element;
  declare chooser?: Chooser;

  #annotator?: Annotator;
  #paint?: () => void;
  /** What the card showed at the last render. */
  #shown?: unknown;
  #focusBefore?: HTMLElement;
  #keepsFocus = false;
  #hasTyped = false;
  #wasOpenAtPress = false;

  get #resource(): ResourceRef {
    return { resourceType: this.resourceType ?? "", resourceId: this.resourceId ?? "" };
  }

  get #canWrite(): boolean {
    return this.store?.getState().canWrite ?? false;
  }

  /** The panel shows a thread that was opened there. */
  get #hasCard(): boolean {
    const { draft, active, isSettled } = this.#annotator ?? {};
    return Boolean(
      (draft && this.#canWrite) || (active && isSettled && this.store?.getState().activatedBy !== "panel"),
    );
  }

  protected override inputs(): unknown[] {
    return [this.resourceType, this.resourceId];
  }

  protected override createStore(session: Session): AnchorsStore | undefined {
    return this.resourceType && this.resourceId ? anchorsOf(session, this.#resource) : undefined;
  }

  protected override start(store: AnchorsStore, signal: AbortSignal): void {
    const { content } = this;
    const session = this.view?.session as Session;
    const annotator = new Annotator({
      content,
      session,
      resource: this.#resource,
      store,
      signal,
      onChange: () => this.requestUpdate(),
    });
    this.#annotator = annotator;
    this.chooser = undefined;
    const [all, lit] = [
      new Highlights("threadline", content, signal),
      new Highlights("threadline-active", content, signal),
    ];
    const look = follow(content, signal, () => this.#lay());
    this.#paint = () => {
      if (signal.aborted) return;
      all.show(annotator.placed.map(({ target }) => target));
      lit.show(this.#lit().map(({ target }) => target));
      look();
    };

    watchSelection(content, signal, (range) => {
      this.selected = range;
    });
    watchPointer(content, signal, {
      onPoint: (target, point) => this.#onPoint(target, point),
      onClick: (target, point) => this.#onClick(target, point),
    });
    addEventListener("pointerdown", (event) => this.#onPress(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    const followLink = (): unknown => annotator.followLink(this.commentId || commentInAddress());
    const navigate = ({ detail }: NavigateEvent): unknown => annotator.followLink(detail.commentId);
    addEventListener("hashchange", followLink, { signal });
    addEventListener("threadline-navigate", navigate, { signal, capture: true });
    followLink();
  }

  override willUpdate(changed: PropertyValues): void {
    const before = this.#annotator;
    super.willUpdate(changed);
    if (changed.has("commentId") && before === this.#annotator) void before?.followLink(this.commentId);
  }

  override render(): unknown {
    const [{ view, store, chooser }, annotator, canWrite] = [this, this.#annotator, this.#canWrite];
    if (!view || !store || !annotator) return nothing;
    const { strings } = view;
    const { placed } = annotator;
    const keys = keysView({
      strings,
      count: placed.length,
      canWrite,
      chooser,
      browse: () => this.#browse(placed),
      choose: () => this.#choose(),
      onChooserKey: (event) => this.#onChooserKey(event),
      onChooserBlur: () => queueMicrotask(() => Object.assign(this, { chooser: undefined })),
    });
    const marks = marksView({
      strings,
      placed,
      lit: this.#lit(),
      near: canWrite && !annotator.draft ? this.near : undefined,
      open: (items) => annotator.open(items[0]?.anchor.kind === "point" ? pinsAt(placed, items[0]) : items),
      start: (place) => annotator.start(place),
      hover: store.hover,
    });
    const offer = html`<button class="popup offer" part="offer" popover="manual" aria-keyshortcuts="Control+Alt+M"
      @mousedown=${(event: Event) => event.preventDefault()} @click=${() => this.#startOnText(this.selected)}>${icon("bubble")}${strings.comment}</button>`;
    const onType = (): void => {
      this.#hasTyped = true;
    };
    return html`${canWrite && this.selected ? offer : nothing}${keys}<div class="origin">${marks}</div>
      ${this.#hasCard ? cardView({ view, annotator, resource: this.#resource, canWrite, linkTo: this.linkTo, onType }) : nothing}`;
  }

  override updated(): void {
    this.#paint?.();
    this.#layPopups();
    const shown = this.#hasCard ? (this.#annotator?.draft?.anchor ?? this.#annotator?.active?.id) : undefined;
    if (shown !== this.#shown) void this.#moveFocus(shown, this.#shown);
    this.#shown = shown;
  }

  #find<Found extends HTMLElement>(selector: string): Found | null {
    return this.renderRoot.querySelector<Found>(selector);
  }

  #lit(): Place[] {
    const { activeId, hoveredId } = this.store?.getState() ?? {};
    const threads = this.#annotator?.placed.filter(({ id }) => id === activeId || id === hoveredId) ?? [];
    return [...threads, this.#annotator?.draft, this.chooser?.place].filter((place) => place !== undefined);
  }

  #lay(): boolean {
    const origin = this.#find(".origin");
    this.#layPopups();
    return origin ? layMarks(origin) : false;
  }

  #layPopups(): void {
    if (!this.isConnected) return;
    const [card, offer, annotator] = [this.#find(".sheet"), this.#find(".offer"), this.#annotator];
    const place = annotator?.draft ?? annotator?.placed.find(({ id }) => id === annotator.active?.id);
    if (card)
      void layPopup(card, place && boxOf(place), place?.anchor.kind === "point" ? "right-start" : "bottom-start");
    // A phone's own menu is above the selection.
    if (offer)
      void layPopup(
        offer,
        [...(this.selected?.getClientRects() ?? [])].findLast(({ width }) => width > 0),
        "bottom-end",
      );
  }

  /** The focus goes into the card, and back to where it was when that closes. */
  async #moveFocus(shown: unknown, before: unknown): Promise<void> {
    const [card, composer] = [this.#find(".sheet"), this.#find<LitElement>("threadline-composer")];
    const keepsFocus = this.#keepsFocus;
    this.#keepsFocus = this.#hasTyped = false;
    if (!before) this.#focusBefore = focusedElement();
    if (!shown && focusedElement() === document.body) {
      (this.#focusBefore?.isConnected ? this.#focusBefore : this.#find(".choose"))?.focus({ preventScroll: true });
    }
    if (!card || keepsFocus) return;
    if (!card.matches(":focus-within")) card.focus({ preventScroll: true });
    await composer?.updateComplete;
    await composer?.renderRoot.querySelector<LitElement>("threadline-composer-view")?.updateComplete;
    composer?.focus();
  }

  #onPoint(target: Element | undefined, point: Point): void {
    this.near = target && markedAround(this.content, target);
    const [quote] = target ? quotesAt(this.#annotator?.placed ?? [], target, point) : [];
    this.store?.hover(quote?.id);
  }

  /** A press elsewhere closes the card, unless the user is in the middle of a new comment. */
  #onPress(event: PointerEvent): void {
    this.#wasOpenAtPress = this.#hasCard;
    if (!this.#hasCard || this.#hasTyped || event.composedPath().includes(this)) return;
    // A finger that is put down may be about to scroll.
    if (event.pointerType === "touch") return;
    this.#focusBefore = document.body;
    this.#annotator?.close();
  }

  #onClick(target: Element, point: Point): void {
    const annotator = this.#annotator;
    if (!annotator || this.#hasTyped || selectedIn(this.content)) return;
    const quotes = quotesAt(annotator.placed, target, point);
    const marked = markedAround(this.content, target);
    if (quotes.length > 0) {
      // A click in the host's editor also puts its caret there.
      this.#keepsFocus = isField(target);
      annotator.open(quotes);
    } else if (marked?.hasAttribute(POINTS) && this.#canWrite && !this.#wasOpenAtPress) {
      annotator.start(placeOfPoint(marked, frameOf(marked).inverse().transformPoint(point)));
    } else {
      annotator.close();
    }
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing) return;
    if (event.key === "Escape" && this.#hasCard) {
      event.preventDefault();
      event.stopPropagation();
      this.#annotator?.close();
    } else if (isCommentKey(event) && this.#canWrite) {
      const { activeElement } = this.content.getRootNode() as Document;
      const [range, marked] = [selectedIn(this.content), activeElement && markedAround(this.content, activeElement)];
      if (range) this.#startOnText(range);
      else if (marked) this.#annotator?.start(placeOfElement(marked));
      if (range || marked) event.preventDefault();
    }
  }

  #startOnText(range: Range | undefined): void {
    const place = range && placeOfRange(this.content, range);
    if (!place) return;
    getSelection()?.collapseToEnd();
    this.selected = undefined;
    this.#annotator?.start(place);
  }

  #browse(placed: PlacedItem[]): void {
    const first = placed.find((item) => isInBox(middleOf(boxOf(item)), windowBox())) ?? placed[0];
    if (first) this.#annotator?.goTo(first.id);
  }

  async #choose(): Promise<void> {
    this.chooser = new Chooser(this.content);
    await this.updateComplete;
    this.#find('[role="application"]')?.focus();
  }

  async #onChooserKey(event: KeyboardEvent): Promise<void> {
    const { chooser } = this;
    if (!chooser || !(chooser.move(event) || event.key === "Enter" || event.key === "Escape")) return;
    event.preventDefault();
    this.requestUpdate();
    const taken = event.key === "Enter" ? chooser.take() : undefined;
    if (!taken && event.key !== "Escape") return chooser.place && scrollToPlace(chooser.place);
    this.chooser = undefined;
    await this.updateComplete;
    this.#find(".choose")?.focus();
    if (taken) this.#annotator?.start(taken);
  }
}
