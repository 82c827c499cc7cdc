import { isIn } from "../marked.ts";
import { setBounds } from "../text/page-text.ts";

/** The user's selection, if it has text and starts in the content. */
export function selectedIn(content: Element): Range | undefined {
  const root = content.getRootNode();
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  const [bounds] =
    root instanceof ShadowRoot ? selection.getComposedRanges({ shadowRoots: [root] }) : [selection.getRangeAt(0)];
  if (!bounds || bounds.collapsed || !isIn(content, bounds.startContainer)) return undefined;
  const range = setBounds(new Range(), bounds);
  return range.toString().trim() ? range : undefined;
}

/** Tells of the selection once the pointer has let go of it. */
export function watchSelection(content: Element, signal: AbortSignal, onSelect: (range?: Range) => void): void {
  let isDragging = false;
  const tell = (): void => onSelect(isDragging ? undefined : selectedIn(content));
  const letGo = (): void => {
    isDragging = false;
    tell();
  };
  const press = ({ pointerType }: PointerEvent): void => {
    isDragging = pointerType === "mouse";
  };
  const options = { signal, capture: true };
  document.addEventListener("pointerdown", press, options);
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(type, letGo, options);
  document.addEventListener("selectionchange", tell, { signal });
  tell();
}
