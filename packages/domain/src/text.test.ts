import fc from "fast-check";
import { expect, it } from "vitest";
import { textProblem } from "./text.ts";

it("limits text by code points, in any script", () => {
  const texts = fc.string({ unit: "binary", minLength: 1 }).filter((text) => !text.includes("\0"));
  fc.assert(
    fc.property(texts, (text) => {
      const length = [...text].length;
      expect(textProblem(text, length)).toBeUndefined();
      expect(textProblem(text, length - 1)).toMatch(`but has ${length}`);
    }),
  );
});
