import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, it } from "vitest";

const ADAPTER = /^(@threadline\/(domain|application)$|(?!@threadline\/))/;

/** What each package's source may import, besides its own files. */
const MAY_IMPORT: Record<string, RegExp> = {
  "packages/domain": /^$/,
  contracts: /^(@threadline\/domain|@sinclair\/typebox)$/,
  "packages/application": /^(@threadline\/domain|node:crypto)$/,
  "packages/markdown": /^markdown-it$/,
  "packages/client": /^(@threadline\/(contracts|domain)|eventsource-parser)$/,
  "packages/elements": /^(@threadline\/(client|contracts|domain|markdown)$|lit\b|@lit\/)/,
  "packages/github": ADAPTER,
  "packages/persistence-memory": ADAPTER,
  "packages/persistence-pg": ADAPTER,
};

it("has a rule for every package", () => {
  expect(Object.keys(MAY_IMPORT)).toEqual(expect.arrayContaining(readdirSync("packages").map((n) => `packages/${n}`)));
});

it.each(Object.entries(MAY_IMPORT))("%s imports only inward", (folder, allowed) => {
  const source = resolve(folder, "src");
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((f) => /(?<!\.test)\.ts$/.test(f));
  const imports = files.flatMap((file) =>
    [...readFileSync(join(source, file), "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map(
      ([, target]) => ({ file, target }),
    ),
  );
  const outward = imports.filter(({ file, target }) =>
    target.startsWith(".") ? !resolve(source, dirname(file), target).startsWith(source) : !allowed.test(target),
  );
  expect(imports).not.toEqual([]);
  expect(outward).toEqual([]);
});
