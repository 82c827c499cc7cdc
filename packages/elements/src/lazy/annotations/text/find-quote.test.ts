import { LIMITS } from "@threadline/domain";
import fc from "fast-check";
import { expect, it } from "vitest";
import { describeQuote } from "./describe-quote.ts";
import { findQuote } from "./find-quote.ts";
import { occurrences, plain } from "./plain-text.ts";
import { indexText } from "./text-index.ts";

/** Brackets mark the span. */
function parse(marked: string) {
  const [start, end] = [marked.indexOf("["), marked.indexOf("]") - 1];
  return { text: marked.replace(/[[\]]/g, ""), span: start < 0 ? undefined : { start, end } };
}

const LONG = "The tokenizer change cost two points on the held-out set";
const [BEFORE, AFTER] = ["We ran it again on Monday, with a new seed.", "Nobody has looked at the logs since then."];
const BOILERPLATE = "All figures are the mean of three runs on one machine. ".repeat(5);
const item = (name: string) => `Model ${name} scored well on the held-out set.`;

it.each([
  ["text above", "train loss fell, test [loss] rose", "A loss. train loss fell, test [loss] rose"],
  ["a rewritten word", "train loss fell, test [loss] rose", "train loss fell, test error rose"],
  ["a rewritten first word", "train [loss] fell, test loss rose", "train error fell, test loss rose"],
  ["a word that grew", "train loss fell, test [loss] rose", "train loss fell, test lossiness rose"],
  [
    "a rewritten lookalike",
    `train loss fell, test [loss] rose. ${AFTER}`,
    `train error fell, test [loss] rose. ${AFTER}`,
  ],
  ["a lookalike in its old place", "a [loss] b", "c loss d"],
  ["text just before", `${BEFORE} [Why]? ${AFTER}`, `${BEFORE} New. [Why]? ${AFTER}`],
  ["text just after", `${BEFORE} [Why]? ${AFTER}`, `${BEFORE} [Why] not? ${AFTER}`],
  ["a short quote with new sides", `${BEFORE} [Why]? ${AFTER}`, "One. Why? Two."],
  ["a long quote that moved", `${BEFORE} [${LONG}] ${AFTER}`, `[${LONG}] One. ${BEFORE} ${AFTER}`],
  ["a long quote whose twin is left", `${BEFORE} [${LONG}] ${AFTER} ${LONG}`, `${BEFORE} ${AFTER} ${LONG}`],
  ["a copy of a rewritten quote", `${BEFORE} [${LONG}] ${AFTER}`, `${LONG} One. ${BEFORE} It is fine. ${AFTER}`],
  ["a copy of the passage", `${BEFORE} [Why]? ${AFTER}`, `One. ${BEFORE} Why? ${AFTER} ${BEFORE} Why? ${AFTER}`],
  ["a small edit", `${BEFORE} [${LONG}] ${AFTER}`, `${BEFORE} [${LONG.replace("two", "three")}] ${AFTER}`],
  ["an edit at its edge", `${BEFORE} [${LONG}] ${AFTER}`, `${BEFORE} [${LONG.replace("The", "Our")}] ${AFTER}`],
  ["an edit of the whole text", `[${LONG}]`, `[${LONG.replace("two", "six")}]`],
  ["a large edit", `${BEFORE} [${LONG}] ${AFTER}`, `${BEFORE} The tokenizer change did no harm at all ${AFTER}`],
  ["a deleted item", `${BEFORE} [${item("A")}] ${item("B")} ${AFTER}`, `${BEFORE} ${item("B")} ${AFTER}`],
  [
    "a side that a lookalike has",
    "So the mean of the [loss] is A. So the mean of the loss is B.",
    "So the mean of the x is A. So the mean of the loss is B.",
  ],
  [
    "twins, unchanged",
    `${BOILERPLATE}x ${BOILERPLATE}[x] ${BOILERPLATE}`,
    `${BOILERPLATE}x ${BOILERPLATE}[x] ${BOILERPLATE}`,
  ],
  [
    "twins, one rewritten",
    `${BOILERPLATE}x ${BOILERPLATE}[x] ${BOILERPLATE}`,
    `${BOILERPLATE}x ${BOILERPLATE}y ${BOILERPLATE}`,
  ],
  ["a short side that now fits another", "test [loss] rose", "test error rose, and train loss rose"],
  ["an edit of a short quote", `${BEFORE} [Model A] ${AFTER}`, `${BEFORE} Model B ${AFTER}`],
  [
    "two edited copies",
    `${BEFORE} [${item("A")}] ${AFTER}`,
    `${BEFORE} ${item("B")} ${AFTER} ${BEFORE} ${item("C")} ${AFTER}`,
  ],
  ["a deleted value beside its like", `${BEFORE} [0] 0 5 ${AFTER}`, `${BEFORE} 0 5 ${AFTER}`],
  [
    "a rewritten word, and a new line that starts as its own did",
    `Run A: accuracy on the held-out set was [high]. ${AFTER}`,
    `Run A: accuracy on the held-out set was low. ${AFTER} Run B: accuracy on the held-out set was high.`,
  ],
  [
    "a rewritten word, and a new line that ends as its own did",
    `${BEFORE} [Ana] will check the figures before the launch.`,
    `In Spain, Ana will check the figures before the launch. ${BEFORE} Bo will check the figures before the launch.`,
  ],
  [
    "a value rewritten at length, and a new line that starts as its own did",
    `Run A: accuracy on the held-out set was [high]. ${AFTER}`,
    `Run A: accuracy on the held-out set was not measured. ${AFTER} Run B: accuracy on the held-out set was high.`,
  ],
  [
    "a word added after it",
    `Run A: accuracy on the held-out set was [high]. ${AFTER}`,
    `Run A: accuracy on the held-out set was [high] again. ${AFTER}`,
  ],
  ["part of a word", "un[believ]able", "It is un[believ]able"],
  ["Chinese, with text above", "训练损失下降，测试[损失]上升", "损失。训练损失下降，测试[损失]上升"],
  ["Chinese, rewritten", "训练损失下降，测试[损失]上升", "训练损失下降，测试误差上升"],
  ["emoji", "😀 a [😀] b", "😀😀 a [😀] b"],
])("finds a quote again, or detaches it: %s", (_, before, after) => {
  const [was, is] = [parse(before), parse(after)];
  expect(findQuote(indexText(is.text), describeQuote(was.text, was.span))).toEqual(is.span);
});

it.each([
  [{ quote: "test\n loss" }, "train loss fell, [test loss] rose"],
  [{ quote: "loss" }, "train loss fell, test loss rose"],
  [{ quote: "loss", start: 6 }, "train loss fell, test loss rose"],
  [{ quote: "loss" }, "the glossary of [loss]"],
  [{ quote: "loss" }, "the glossary"],
  [{ quote: "loss", prefix: "test" }, "train loss fell, test [loss] rose"],
  [{ quote: "loss", prefix: "test ", suffix: " rose" }, "train loss fell, test error rose"],
  [{ quote: "测试\n损失" }, "训练损失下降，[测试损失]上升"],
  [{ quote: item("A") }, item("B")],
  [{ quote: "\u200b" }, "anything"],
])("places an agent's %j only if it is clear, in %s", (anchor, marked) => {
  const { text, span } = parse(marked);
  expect(findQuote(indexText(text), { kind: "text", ...anchor })).toEqual(span);
});

it("describes no blank selection, and the start of one that is too long", () => {
  expect(describeQuote("a b", { start: 1, end: 2 })).toBeUndefined();
  const text = `a${"😀".repeat(LIMITS.quoteLength)}`;
  expect(describeQuote(text, { start: 0, end: text.length })?.quote).toBe(text.slice(0, LIMITS.quoteLength - 1));
});

const words = (minLength: number, maxLength: number) =>
  fc.array(fc.constantFrom("loss", "test", "train", "rose,", "the", "😀", "損失a"), {
    minLength,
    maxLength,
    size: "max",
  });
const passages = fc.tuple(words(0, 80), words(1, 12), words(0, 80)).map((parts) => parts.map((each) => each.join(" ")));

function written(before: string, quote: string, after: string) {
  const start = before ? before.length + 1 : 0;
  return { text: plain(`${before} ${quote} ${after}`).trim(), span: { start, end: start + quote.length } };
}

it("finds any selection in the same text, with an anchor that the server takes", () => {
  fc.assert(
    fc.property(passages, ([before, quote, after]) => {
      const { text, span } = written(before, quote, after);
      const anchor = describeQuote(text, span);
      expect(findQuote(indexText(text), anchor)).toEqual(span);
      for (const side of [anchor.prefix, anchor.suffix]) {
        expect(side.isWellFormed() && side.length <= LIMITS.quoteContextLength).toBe(true);
      }
    }),
    { numRuns: 500 },
  );
});

it("follows a selection when text is added above, unless only its place told it from a twin", () => {
  fc.assert(
    fc.property(passages, ([before, quote, after]) => {
      const [was, is] = [written(before, quote, after), written(`A new line. ${before}`.trim(), quote, after)];
      const anchor = describeQuote(was.text, was.span);
      fc.pre(!(anchor.prefix.startsWith("\n") && anchor.suffix.endsWith("\n")));
      expect(findQuote(indexText(is.text), anchor)).toEqual(is.span);
    }),
    { numRuns: 500 },
  );
});

it("never lands on a lookalike once the selection is rewritten", () => {
  fc.assert(
    fc.property(passages, ([before, quote, after]) => {
      const was = written(before, quote, after);
      const { text } = written(before, "X".repeat(quote.length), after);
      expect(findQuote(indexText(text), describeQuote(was.text, was.span))).toBeUndefined();
    }),
    { numRuns: 2000 },
  );
});

it("finds by its index what a scan finds", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "b", "aaaaaaaa"), maxLength: 60, size: "max" });
  fc.assert(
    fc.property(texts, fc.nat(200), fc.nat(40), (text, start, length) => {
      const part = text.slice(start, start + length);
      expect(indexText(text).find(part)).toEqual(occurrences(text, part));
    }),
    { numRuns: 500 },
  );
});
