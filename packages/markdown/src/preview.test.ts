import fc from "fast-check";
import { expect, test } from "vitest";
import { previewOf } from "./index.ts";

const preview = (source: string): string => previewOf(source, new Map([["ana", "Ana Lima"]]));
const FAMILY = "👨‍👩‍👧";

test.each([
  [" plain\n\ntext ", "plain text"],
  ["# Hi\r\n\r\n**@ana**, `@ana`\nand &amp; [this][1]\n\n[1]: https://x.example", "Hi @Ana Lima, @ana and & this"],
  ["- a\n- [x] b\n\n```js\nc\n```\n|d|e|\n|-|-|", "a [x] b c d e"],
  ["![cat](https://x.example/c)", "cat"],
  ["---", ""],
  ["😀".repeat(140), "😀".repeat(140)],
  ["😀".repeat(141), `${"😀".repeat(139)}…`],
  [FAMILY.repeat(50), `${FAMILY.repeat(27)}…`],
  ["*a*\n\n".repeat(2_000), `${"a ".repeat(69)}a…`],
])("preview %#", (source, expected) => {
  expect(preview(source)).toBe(expected);
});

test("any preview is one well-formed line of at most 140 code points", () => {
  const unit = fc.constantFrom(..."a \n\r*`>-😀\u0301\u2028", FAMILY, "@ana", "&#10;");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 300, size: "max" }), (source) => {
      expect(preview(source)).toMatch(/^[^\n\r\u2028\p{Cs}]{0,140}$/u);
    }),
  );
});
