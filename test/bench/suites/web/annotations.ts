import type { Browser, Page } from "playwright-core";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { comment, times } from "../../workload/records.ts";
import { commentBody } from "../../workload/text.ts";
import { openHostPage } from "./paint.ts";

export const THREADS = 500;
export const PAGES = 200;
const ROUNDS = 10;
const RESOURCE = "document";

const random = seededRandom(5);
/** A page is five paragraphs of 600 characters. */
const PARAGRAPHS = times(PAGES * 5, () => times(3, () => commentBody(random).replace(/ +\./, ".")).join(" "));

/** A twentieth have been rewritten and another twentieth edited, which takes the most searching. */
export function anchoredThreads(): object[] {
  return times(THREADS, (index) => {
    const words = (PARAGRAPHS[index * 2] as string).split(" ");
    const end = 20 + (index % 10 === 0 ? 12 : 1 + (index % 9));
    const quote = words.slice(20, end).join(" ");
    const written =
      index % 20 === 0 ? "Words that are no longer in the document" : index % 10 === 0 ? `x${quote}` : quote;
    const [prefix, suffix] = [
      `${words.slice(0, 20).join(" ")} `.slice(-32),
      ` ${words.slice(end).join(" ")}`.slice(0, 32),
    ];
    // Each `start` is stale, as after an edit at the top.
    return comment(RESOURCE, { anchor: { kind: "text", quote: written, prefix, suffix, start: 0 } });
  });
}

export async function timeAnnotations(
  browser: Browser,
  origin: string,
  token: string,
): Promise<Record<string, number[]>> {
  const loads: number[] = [];
  let page: Page | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    await page?.close();
    page = await openHostPage(browser, origin);
    loads.push(
      await page.evaluate(showDocument, {
        origin,
        token,
        type: RESOURCE_TYPE,
        id: RESOURCE,
        paragraphs: PARAGRAPHS,
        wanted: THREADS * 0.95,
      }),
    );
  }
  const editor = page as Page;
  const typing = await timeKeys(editor);
  await editor.evaluate(() => document.querySelector("threadline-annotations")?.removeAttribute("resource-id"));
  return {
    "From the threads' arrival until all are placed": loads,
    "A key in the document, while they are placed again": typing,
    "The same key without annotations": await timeKeys(editor),
  };
}

/** Runs in the page. */
async function showDocument({ origin, token, type, id, paragraphs, wanted }): Promise<number> {
  const marked = paragraphs.map(
    (text: string) => `<p>${text.replace(/ (\w+) (\w+)\. /g, " <b>$1</b> <i>$2</i>. ")}</p>`,
  );
  document.body.innerHTML = `<threadline-provider url="${origin}" token="${token}">
    <threadline-annotations resource-type="${type}"><div contenteditable spellcheck="false">${marked.join("")}</div></threadline-annotations>
  </threadline-provider>`;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  document.querySelector("threadline-annotations")?.setAttribute("resource-id", id);
  const start = performance.now();
  while (CSS.highlights.get("threadline")?.size !== wanted) {
    if (performance.now() - start > 20_000) throw new Error(`${CSS.highlights.get("threadline")?.size} were placed.`);
    await new Promise((resolve) => setTimeout(resolve));
  }
  const answers = performance.getEntriesByType("resource").filter(({ name }) => /\/(anchors|timeline)\?/.test(name));
  return performance.now() - Math.max(...answers.map((each) => each.responseEnd));
}

/** From each key's press, which includes any wait for a slice to end, until it is painted. */
async function timeKeys(page: Page): Promise<number[]> {
  await page
    .locator("p")
    .first()
    .click({ position: { x: 1, y: 5 } });
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    document.onkeydown = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp)));
    return times;
  });
  await page.keyboard.type("typing at the top moves every anchor below ".repeat(2), { delay: 60 });
  return times.jsonValue();
}
