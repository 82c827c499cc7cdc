import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";

export const annotated = (content: string, attributes = "") =>
  `<threadline-annotations resource-type="run" resource-id="1" ${attributes}>${content}</threadline-annotations>`;

export const card = (page: Page) => page.getByRole("dialog");
export const pins = (page: Page) => page.locator("button.pin");
export const badges = (page: Page) => page.locator(".badge:not(.add)");

/** Runs in the page. Each highlight's block, with brackets around what is lit. */
export function litText(name = "threadline") {
  return [...(CSS.highlights.get(name) ?? [])].map((range) => {
    const before = new Range();
    before.setStart(range.startContainer.parentElement.closest("p, td, li, main"), 0);
    before.setEnd(range.startContainer, range.startOffset);
    return `${before}[${range}]`.replace(/\s+/g, " ");
  });
}

export const highlights = (page: Page, name?: string) => expect.poll(() => page.evaluate(litText, name));

/** Runs in the page. Selects the last place where a text node has these words, and gives their middle. */
export function selectWords(words: string) {
  const walker = document.createTreeWalker(document.querySelector("threadline-annotations"), NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (walker.nextNode()) {
    const at = walker.currentNode.data.lastIndexOf(words);
    if (at < 0) continue;
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + words.length);
  }
  getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  const [{ x, y, width, height }] = range.getClientRects();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function middleOfWords(page: Page, words: string) {
  const { x, y } = await page.evaluate(selectWords, words);
  await page.evaluate(() => getSelection().removeAllRanges());
  return [x, y] as const;
}

/** What the element has told the store, in the order of these threads. */
export const placements = (page: Page, ...threads: { id: string }[]) =>
  expect.poll(() =>
    page.locator("threadline-annotation-layer").evaluate(
      (layer, ids) =>
        ids.map((id) => layer.store?.getState().placements.get(id)).map((each) => each?.order ?? each?.state),
      threads.map(({ id }) => id),
    ),
  );

/** The page's policy forbids a style element. */
export const addStyles = (page: Page, rules: string) =>
  page.evaluate((rules) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    document.adoptedStyleSheets.push(sheet);
  }, rules);

/** Replaces an element's content with new nodes, as a framework would. Its policy forbids `innerHTML`. */
export const redraw = (element: Locator, ...nodes: Tree[]) =>
  element.evaluate((element, nodes) => {
    const make = (node) => {
      if (typeof node === "string") return node;
      const [tag, attributes, ...children] = node;
      const made = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
      made.append(...children.map(make));
      return made;
    };
    element.replaceChildren(...nodes.map(make));
  }, nodes);

export type Tree = string | [tag: string, attributes: Record<string, string>, ...children: Tree[]];

/** How far apart the middles of two elements are. */
export const distance = (a: Locator, b: Locator) =>
  expect.poll(async () => {
    const [one, two] = await Promise.all([a.boundingBox(), b.boundingBox()]);
    if (!one || !two) return Infinity;
    return Math.hypot(one.x + one.width / 2 - two.x - two.width / 2, one.y + one.height / 2 - two.y - two.height / 2);
  });
