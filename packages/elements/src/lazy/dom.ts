// Helpers for the lazy views that build their DOM by hand. Lazy code may use Lit and the common code too: a chunk
// shares the modules of the entry. This file is part of the entry, so that no chunk waits for a second request.

const SVG = "http://www.w3.org/2000/svg";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  setAttributes(made, attributes).append(...children);
  return made;
}

export function setAttributes(target: Element, attributes: Record<string, string>): Element {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function icon(path: string): Element {
  const svg = document.createElementNS(SVG, "svg");
  svg.append(setAttributes(document.createElementNS(SVG, "path"), { d: path }));
  return setAttributes(svg, { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" });
}

export function css([rules = ""]: TemplateStringsArray): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

/** Adds a stylesheet to the shadow root that a node is in. A strict policy would refuse a style element. */
export function adopt(node: Node, sheet: CSSStyleSheet): void {
  const root = node.getRootNode();
  if (root instanceof ShadowRoot && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
