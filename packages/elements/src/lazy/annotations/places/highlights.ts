import { css } from "../../dom.ts";

// They are see-through, so that they suit any page, light or dark.
const sheet = css`
  ::highlight(threadline) { background-color: var(--threadline-highlight, #f5b80038); text-decoration: underline 2px #e0a400b0; }
  ::highlight(threadline-active) { background-color: var(--threadline-highlight-active, #f5b80060); }
  @media (forced-colors) { ::highlight(threadline) { text-decoration: underline 2px; } }
`;

/** One element's share of a highlight, whose name is the whole page's. */
export class Highlights {
  readonly #highlight: Highlight;
  #ranges = new Set<Range>();

  constructor(name: "threadline" | "threadline-active", content: Element, signal: AbortSignal) {
    this.#highlight = CSS.highlights.get(name) ?? new Highlight();
    CSS.highlights.set(name, this.#highlight);
    const { adoptedStyleSheets } = content.getRootNode() as Document | ShadowRoot;
    if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.unshift(sheet);
    signal.addEventListener("abort", () => this.show([]));
  }

  show(targets: unknown[]): void {
    const ranges = new Set(targets.filter((target) => target instanceof Range));
    for (const range of this.#ranges) if (!ranges.has(range)) this.#highlight.delete(range);
    for (const range of ranges) if (!this.#ranges.has(range)) this.#highlight.add(range);
    this.#ranges = ranges;
  }
}
