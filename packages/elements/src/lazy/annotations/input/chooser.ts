import { firstIndex } from "../../../timeline/scrolling.ts";
import { nameOf, POINTS } from "../marked.ts";
import { type Place, placeOfElement, placeOfPoint, placeOfRange } from "../places/place.ts";
import { boundsOf, type PageText, setBounds, textOf } from "../text/page-text.ts";
import { type Span, trimmed } from "../text/plain-text.ts";

const PASSAGE_STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A cursor for those without a pointer, since a page's text takes no caret. It goes by passages, words and points. */
export class Chooser {
  readonly #content: Element;
  #page: PageText;
  #passage: number;
  /** The first and last chosen word of the passage. */
  #words?: { first: number; last: number };
  #point?: { x: number; y: number };

  constructor(content: Element) {
    this.#content = content;
    this.#page = textOf(content);
    const { passages } = this.#page;
    const onScreen = firstIndex(
      [...passages.keys()],
      (index) => (this.#targetOf(index)?.getBoundingClientRect().top ?? 0) >= 0,
    );
    this.#passage = Math.min(onScreen, passages.length - 1);
  }

  get isPinning(): boolean {
    return this.#point !== undefined;
  }

  /** What to light up. Text gets its full anchor only when it is taken. */
  get place(): Place | undefined {
    const target = this.#targetOf(this.#passage);
    if (target instanceof Range) return { anchor: { kind: "text", quote: target.toString() }, target };
    return target && (this.#point ? placeOfPoint(target, this.#point) : placeOfElement(target));
  }

  /** What a screen reader says. */
  get description(): string {
    const { anchor, target } = this.place ?? {};
    if (anchor?.kind === "point") return [anchor.x, anchor.y].map((each) => `${Math.round(each * 100)}%`).join(", ");
    return target instanceof Element ? nameOf(target) : (target?.toString() ?? "");
  }

  /** Says whether the key was one of its own. */
  move({ key, shiftKey }: KeyboardEvent): boolean {
    const [direction, step] = [DIRECTIONS[key], PASSAGE_STEPS[key]];
    if (!this.place) this.#page = textOf(this.#content);
    if (this.#point && direction) {
      const { x, y } = this.#point;
      const far = shiftKey ? 0.01 : 0.05;
      this.#point = { x: within(x + direction[0] * far, 1), y: within(y + direction[1] * far, 1) };
    } else if (step) {
      this.#passage = within(this.#passage + step, this.#page.passages.length - 1);
      this.#words = this.#point = undefined;
    } else if (direction) {
      this.#moveByWord(this.#content.matches(":dir(rtl)") ? -direction[0] : direction[0], shiftKey);
    }
    return Boolean(direction ?? step);
  }

  /** What to comment on. An element that takes pins first wants its point. */
  take(): Place | undefined {
    const { place } = this;
    if (place?.target instanceof Range) return placeOfRange(this.#content, place.target);
    if (this.#point || !place?.target.hasAttribute(POINTS)) return place;
    this.#point = { x: 0.5, y: 0.5 };
    return undefined;
  }

  #moveByWord(step: number, isExtending: boolean): void {
    const count = this.#wordsOf(this.#passage).length;
    if (count === 0) return;
    const last = within((this.#words?.last ?? (step > 0 ? -1 : count)) + step, count - 1);
    this.#words = { first: isExtending ? (this.#words?.first ?? last) : last, last };
  }

  #spanOf(index: number): Span {
    const { passages, text } = this.#page;
    return trimmed(text, { start: passages[index]?.start ?? 0, end: passages[index + 1]?.start ?? text.length });
  }

  #wordsOf(index: number): Span[] {
    const { start, end } = this.#spanOf(index);
    const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(this.#page.text.slice(start, end));
    return [...segments].flatMap(({ isWordLike, index, segment }) =>
      isWordLike ? { start: start + index, end: start + index + segment.length } : [],
    );
  }

  #targetOf(index: number): Range | Element | undefined {
    const { marked } = this.#page.passages[index] ?? {};
    if (marked && !this.#words) return marked.isConnected ? marked : undefined;
    const words = this.#words ? this.#wordsOf(index) : [];
    const ends = [words[this.#words?.first ?? 0], words[this.#words?.last ?? 0]].map(
      (each) => each ?? this.#spanOf(index),
    );
    const bounds = boundsOf(this.#page, {
      start: Math.min(...ends.map(({ start }) => start)),
      end: Math.max(...ends.map(({ end }) => end)),
    });
    return bounds && setBounds(new Range(), bounds);
  }
}

function within(value: number, most: number): number {
  return Math.max(Math.min(value, most), 0);
}
