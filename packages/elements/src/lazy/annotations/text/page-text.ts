import { firstIndex } from "../../../timeline/scrolling.ts";
import { ANCHOR } from "../marked.ts";
import { atOnce, type Sliced } from "../slices.ts";
import { plain, type Span, sameOffset, spaceBetween } from "./plain-text.ts";

const NOT_TEXT = /^(script|style|noscript|textarea|select|rt|rp|title|desc|iframe|canvas|threadline-annotations)$/;
const IN_LINE = /^(inline|contents|ruby)/;

/** A text node, with what it held when it was read. */
interface Piece {
  node: Text;
  raw: string;
  start: number;
}

/** The plain text of an element, and the way between its offsets and the DOM. */
export interface PageText {
  text: string;
  pieces: Piece[];
  /** Where each block and each marked element starts. */
  passages: { start: number; marked?: Element }[];
  hasHidden: boolean;
}

export function* readText(root: Element, withHidden = false): Sliced<PageText> {
  const page: PageText = { text: "", pieces: [], passages: [], hasHidden: false };
  const parts: string[] = [];
  let length = 0;
  let gap: "none" | "space" | "block" = "block";

  function add(node: Text): void {
    const spaced = plain(node.data);
    const words = spaced.trim();
    if (gap === "none" && spaced.startsWith(" ")) gap = "space";
    if (!words) return;
    const space = gap !== "none" && length > 0 ? spaceBetween(parts.at(-1) as string, words) : "";
    if (gap === "block" && page.passages.at(-1)?.start !== length) page.passages.push({ start: length });
    page.pieces.push({ node, raw: node.data, start: length + space.length });
    parts.push(space, words);
    length += space.length + words.length;
    gap = spaced.endsWith(" ") ? "space" : "none";
  }

  function* visit(element: Element): Sliced<void> {
    const { display, visibility } = getComputedStyle(element);
    const isRendered = display === "contents" || element.checkVisibility();
    const showsText =
      isRendered && visibility === "visible" && !(element instanceof HTMLDetailsElement && !element.open);
    page.hasHidden ||= !showsText;
    if (!isRendered && !withHidden) return;
    const isBlock = element.localName === "br" || element.localName === "text" || !IN_LINE.test(display);
    if (isBlock) gap = "block";
    if (element.getAttribute(ANCHOR)) page.passages.push({ start: length, marked: element });
    // The host may change its content between slices, so the children are listed first.
    for (const child of childrenOf(element)) {
      if (child instanceof Text && (showsText || withHidden)) add(child);
      else if (child instanceof Element && !NOT_TEXT.test(child.localName)) yield* visit(child);
    }
    if (isBlock) gap = "block";
    yield;
  }

  yield* visit(root);
  return { ...page, text: parts.join("") };
}

export function textOf(root: Element): PageText {
  return atOnce(readText(root));
}

/** Nothing, if the host has changed that text since it was read. */
export function boundsOf({ text, pieces }: PageText, { start, end }: Span): StaticRangeInit | undefined {
  const [first, last] = [start, end - 1].map((at) => {
    const piece = pieces[firstIndex(pieces, (each) => each.start > at) - 1];
    if (!piece?.node.isConnected || piece.node.data !== piece.raw) return undefined;
    return { node: piece.node, offset: sameOffset(text.slice(piece.start, at), at - piece.start, piece.raw) };
  });
  if (!first || !last) return undefined;
  const endOffset = Math.min(last.offset + 1, last.node.length);
  return { startContainer: first.node, startOffset: first.offset, endContainer: last.node, endOffset };
}

/** The part of a range that is in the text. */
export function spanOf({ text, pieces }: PageText, range: Range): Span {
  const offsetOf = (container: Node, offset: number, side: number): number => {
    const piece =
      pieces[
        firstIndex(
          pieces,
          ({ node }) => node === container || range.comparePoint(node, 0) > side || isAfter(node, container),
        )
      ];
    if (!piece) return text.length;
    return piece.start + (piece.node === container ? sameOffset(piece.raw, offset, text.slice(piece.start)) : 0);
  };
  return {
    start: offsetOf(range.startContainer, range.startOffset, -1),
    end: offsetOf(range.endContainer, range.endOffset, 0),
  };
}

export function setBounds(range: Range, bounds: StaticRangeInit): Range {
  const { startContainer, startOffset, endContainer, endOffset } = bounds;
  // Each change of a highlight's range paints it again.
  if (range.startContainer !== startContainer || range.startOffset !== startOffset)
    range.setStart(startContainer, startOffset);
  if (range.endContainer !== endContainer || range.endOffset !== endOffset) range.setEnd(endContainer, endOffset);
  return range;
}

function isAfter(node: Node, container: Node): boolean {
  return container instanceof Text && (container.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING) > 0;
}

function childrenOf(element: Element): Node[] {
  const children: Node[] = [];
  for (let child = element.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
