import { Validator } from "@seriousme/openapi-schema-validator";
import { openApiDocument } from "@threadline/server";
import { expect, it } from "vitest";

const document = JSON.stringify(openApiDocument(), null, 2);

it("is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(JSON.parse(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

it("matches the committed copy, which `npm run openapi` rewrites", async () => {
  await expect(`${document}\n`).toMatchFileSnapshot("../../contracts/openapi.json");
});
