import { computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";

const MARGIN = { padding: 8 };
const LEAST_ROOM = 280;

/** Shows a popover beside a box of the window, and inside the window. Without a box, it is in the middle. */
export async function layPopup(popup: HTMLElement, box: DOMRect | undefined, placement: Placement): Promise<void> {
  if (!popup.matches(":popover-open")) popup.showPopover();
  if (!box) {
    popup.style.cssText = "";
    return;
  }
  const fit = size({
    ...MARGIN,
    apply: ({ availableHeight }) =>
      popup.style.setProperty("--_room", `${Math.min(Math.max(availableHeight, LEAST_ROOM), innerHeight - 16)}px`),
  });
  const middleware = [offset(8), flip(MARGIN), fit, shift({ ...MARGIN, crossAxis: true })];
  const { x, y } = await computePosition({ getBoundingClientRect: () => box }, popup, {
    placement,
    strategy: "fixed",
    middleware,
  });
  const zoom = popup.currentCSSZoom;
  Object.assign(popup.style, { inset: `${y / zoom}px auto auto ${x / zoom}px`, margin: "0" });
}
