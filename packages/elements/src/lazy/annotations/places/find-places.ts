import type { Anchor, TextAnchor } from "@threadline/domain";
import type { Placement } from "@threadline/store";
import { ANCHOR, idOf, isIn } from "../marked.ts";
import type { Sliced } from "../slices.ts";
import { findQuote } from "../text/find-quote.ts";
import { boundsOf, type PageText, readText } from "../text/page-text.ts";
import { indexText, type TextIndex } from "../text/text-index.ts";

export type Finding = Placement & { target?: StaticRangeInit | Element };

type Indexed = PageText & TextIndex;
type Target = StaticRangeInit | Element;

/** Looks for each anchor in the content. One whose text changes meanwhile is left out. */
export function* findPlaces(content: Element, anchors: Map<string, Anchor>): Sliced<Map<string, Finding>> {
  const marked = yield* markedIn(content, new Set([...anchors.values()].map(({ id }) => id)));
  const texts = [new Map<Element, Indexed>(), new Map<Element, Indexed>()] as const;

  function* read(scope: Element, withHidden: boolean): Sliced<Indexed> {
    const known = texts[withHidden ? 1 : 0];
    if (!known.has(scope)) {
      const page = yield* readText(scope, withHidden);
      known.set(scope, { ...page, ...indexText(page.text) });
    }
    return known.get(scope) as Indexed;
  }

  function* findText(scope: Element, anchor: TextAnchor): Sliced<Target | "hidden" | "detached" | undefined> {
    const shown = yield* read(scope, false);
    const span = findQuote(shown, anchor);
    if (span) return boundsOf(shown, span);
    return shown.hasHidden && findQuote(yield* read(scope, true), anchor) ? "hidden" : "detached";
  }

  const findings = new Map<string, Finding>();
  const placed: { key: string; target: Target; node: Node; offset: number }[] = [];
  for (const [key, anchor] of anchors) {
    const scope = anchor.id === undefined ? content : marked.get(anchor.id);
    const target = !scope ? "hidden" : anchor.kind === "text" ? yield* findText(scope, anchor) : scope;
    if (typeof target === "string") findings.set(key, { state: target });
    else if (target instanceof Element)
      placed.push({ key, target, node: target, offset: anchor.kind === "point" ? anchor.y : -1 });
    else if (target) placed.push({ key, target, node: target.startContainer, offset: target.startOffset });
    yield;
  }

  const ranks = yield* ranksOf(content, new Set(placed.map(({ node }) => node)));
  placed.sort((a, b) => (ranks.get(a.node) ?? 0) - (ranks.get(b.node) ?? 0) || a.offset - b.offset);
  for (const [order, { key, target }] of placed.entries()) findings.set(key, { state: "placed", order, target });
  return findings;
}

/** Of several with one id, such as the copies of a header, it takes the first that is shown. */
function* markedIn(content: Element, ids: Set<string | undefined>): Sliced<Map<string, Element>> {
  const found = new Map<string, Element>();
  for (const element of content.querySelectorAll(`[${ANCHOR}]`)) {
    const id = idOf(element);
    if (
      ids.has(id) &&
      !found.has(id) &&
      isIn(content, element) &&
      element.checkVisibility({ visibilityProperty: true })
    ) {
      found.set(id, element);
    }
    yield;
  }
  return found;
}

/** One walk costs less than comparing positions, each of which passes over siblings. */
function* ranksOf(content: Element, nodes: Set<Node>): Sliced<Map<Node, number>> {
  const ranks = new Map<Node, number>();
  // Unlike a tree walker, this keeps its place when the host removes a node.
  const iterator = document.createNodeIterator(content);
  for (let node = iterator.nextNode(), count = 1; node && ranks.size < nodes.size; node = iterator.nextNode()) {
    if (nodes.has(node)) ranks.set(node, ranks.size);
    if (count++ % 500 === 0) yield;
  }
  return ranks;
}
