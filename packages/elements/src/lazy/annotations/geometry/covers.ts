import type { Point } from "./frame.ts";
import { isCovered } from "./sight.ts";

const BUDGET_MS = 4;

const verdicts = new WeakMap<object, { points: string; isCovered: boolean; at: number }>();

/** One frame's tests of what is covered. In a large table they are slow, so marks take turns and keep their last verdict. */
export class Covers {
  /** A mark that has moved is waiting for its turn. */
  isBehind = false;
  #spent = 0;

  /** In the order in which to ask about them. */
  inTurn<Mark extends object>(marks: Mark[]): Mark[] {
    return marks.toSorted((a, b) => (verdicts.get(a)?.at ?? 0) - (verdicts.get(b)?.at ?? 0));
  }

  has(mark: object, element: Element, where: Point[]): boolean {
    const points = where.map(({ x, y }) => [x, y]).join();
    if (this.#spent < BUDGET_MS) {
      const at = performance.now();
      verdicts.set(mark, { points, at, isCovered: where.some((point) => isCovered(element, point)) });
      this.#spent += performance.now() - at;
    }
    const verdict = verdicts.get(mark);
    this.isBehind ||= verdict?.points !== points;
    return verdict?.isCovered ?? false;
  }
}
