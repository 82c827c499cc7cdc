import fc from "fast-check";
import { expect, test } from "vitest";
import { formPayload } from "./form-payload.ts";

test("reads the field as URLSearchParams does", () => {
  const piece = fc.constantFrom("payload=", "&payload=", "&", "=", "+", "x", "%", "%7B", "%7d", "%c3%A9", "%2x");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const form = pieces.join("");
      expect(formPayload(Buffer.from(form))?.toString() ?? null).toBe(new URLSearchParams(form).get("payload"));
    }),
  );
});
