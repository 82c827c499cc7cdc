import { computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";
import type { Place } from "../places/place.ts";
import { boxOf, PIN_RADIUS } from "./sight.ts";

const MARGIN = { padding: 8 };
const LEAST_ROOM = 280;

export function layCard(card: HTMLElement, place: Place | undefined, content: Element): void {
  const box = place && boxOf(place);
  const { left, right } = content.getBoundingClientRect();
  // It keeps over the content if it can, since the panel may be beside that.
  const turns = box && box.left + card.offsetWidth > right && box.right - card.offsetWidth > left;
  const isRtl = content.matches(":dir(rtl)");
  const beside = turns ? "left-start" : "right-start";
  const below = Boolean(turns) === isRtl ? "bottom-start" : "bottom-end";
  const pin = box && new DOMRect(box.x - PIN_RADIUS, box.y - PIN_RADIUS, PIN_RADIUS * 2, PIN_RADIUS * 2);
  void (place?.anchor.kind === "point" ? layPopup(card, pin, beside) : layPopup(card, box, below));
}

/** It is below the selection, because a phone's own menu is above. */
export function layOffer(offer: HTMLElement, selected: Range): void {
  void layPopup(
    offer,
    [...selected.getClientRects()].findLast(({ width }) => width > 0),
    "bottom-end",
  );
}

/** Shows a popover beside a box of the window, and inside the window. Without a box, it is in the middle. */
async function layPopup(popup: HTMLElement, box: DOMRect | undefined, placement: Placement): Promise<void> {
  if (!popup.matches(":popover-open")) popup.showPopover();
  if (!box) {
    popup.style.cssText = "";
    return;
  }
  // Its place is in the window's pixels, so it must not share the content's zoom.
  popup.style.zoom = String(1 / (popup.getRootNode() as ShadowRoot).host.currentCSSZoom);
  const turn = flip({
    ...MARGIN,
    crossAxis: false,
    fallbackAxisSideDirection: placement.startsWith("bottom") ? "none" : "end",
  });
  const fit = size({
    ...MARGIN,
    apply: ({ availableHeight }) =>
      popup.style.setProperty("--_room", `${Math.min(Math.max(availableHeight, LEAST_ROOM), innerHeight - 16)}px`),
  });
  const middleware = [offset(8), turn, fit, shift({ ...MARGIN, crossAxis: true })];
  const { x, y } = await computePosition({ getBoundingClientRect: () => box }, popup, {
    placement,
    strategy: "fixed",
    middleware,
  });
  Object.assign(popup.style, { inset: `${y}px auto auto ${x}px`, margin: "0" });
}
