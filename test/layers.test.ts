import { readdirSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { expect, it } from "vitest";
import { type SourceFile, sourceOf } from "./support/source-imports.ts";

const ADAPTER = /^(@threadline\/(domain|application)$|(?!@threadline\/))/;
const STORAGE = /^(@threadline\/(domain|application|search)$|(?!@threadline\/))/;

/** What each package's source may import, besides its own files. */
const MAY_IMPORT: Record<string, RegExp> = {
  "packages/domain": /^$/,
  contracts: /^(@threadline\/domain|@sinclair\/typebox)$/,
  "packages/application": /^(@threadline\/domain|node:crypto)$/,
  "packages/markdown": /^(@threadline\/domain|markdown-it(-[\w-]+)?|hast(-util-[\w-]+)?|parse5|gemoji)$/,
  "packages/client": /^(@threadline\/(contracts|domain)|eventsource-parser)$/,
  "packages/store": /^@threadline\/(client|domain|markdown)$/,
  "packages/elements":
    /^(@threadline\/(client|contracts|domain|markdown|markdown\/github|store)$|lit\b|@(lit|floating-ui|codemirror|lezer)\/|highlight\.js\/|emoji-picker-element-data\/|approx-string-match$)/,
  "packages/react": /^(@threadline\/(domain|elements|elements\/seen|store)|react)$/,
  "packages/github": ADAPTER,
  "packages/search": /^(@threadline\/(application|domain|markdown)|porter2)$/,
  "packages/persistence-memory": STORAGE,
  "packages/persistence-pg": STORAGE,
};

it("has a rule for every package", () => {
  expect(Object.keys(MAY_IMPORT)).toEqual(expect.arrayContaining(readdirSync("packages").map((n) => `packages/${n}`)));
});

it.each(Object.entries(MAY_IMPORT))("%s imports only inward", (folder, allowed) => {
  const source = resolve(folder, "src");
  const imports = sourceOf(folder).flatMap(({ path, targets }) => targets.map((target) => ({ path, target })));
  const outward = imports.filter(({ path, target }) =>
    target.startsWith(".") ? !resolve(dirname(path), target).startsWith(source) : !allowed.test(target),
  );
  expect(imports).not.toEqual([]);
  expect(outward).toEqual([]);
});

it.each([...Object.keys(MAY_IMPORT), "apps/server", "apps/web"])("%s has no import cycle, even of types", (folder) => {
  expect(cyclesIn(sourceOf(folder))).toEqual([]);
});

// npm takes whatever a bundled package names to be in the tarball too, and a global install leaves its folder empty.
it.each([...Object.keys(MAY_IMPORT), "apps/server", "apps/web"])(
  "%s leaves libraries to the root package",
  (folder) => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const names = Object.keys({ ...dependencies, ...peerDependencies });
    expect(names.filter((name) => !name.startsWith("@threadline/"))).toEqual([]);
  },
);

it.each(["packages/persistence-memory", "packages/persistence-pg"])("%s calls no use case", (folder) => {
  // A use case is a function that takes the context, or the write that the context has opened.
  const declaration = /export (?:async )?function\*? (\w+)[^(]*\([^)]*?: (?:Pick<)?(?:Context|Write)\b/g;
  const useCases = sourceOf("packages/application").flatMap(({ text }) => captured(text, declaration));
  expect(useCases).toEqual(expect.arrayContaining(["createComment", "deleteWorkspace", "prune"]));

  const forbidden = new Set([...useCases, "Context", "createContext", "*"]);
  const clauses = /(?:import|export) ([^;"]+) from "@threadline\/application"/g;
  const names = sourceOf(folder).flatMap(({ text }) =>
    captured(text, clauses).flatMap((clause) => clause.split(/[\s,{}]+/)),
  );
  expect(names).toContain("Stores");
  expect(names.filter((name) => forbidden.has(name))).toEqual([]);
});

it("keeps the elements' lazy code and its libraries out of the first paint", () => {
  const lazy = resolve("packages/elements/src/lazy");
  const eager = sourceOf("packages/elements").filter(({ path }) => !path.startsWith(lazy));
  const crossings = eager.flatMap(({ path, text }) =>
    captured(text, /^(?:import|export) (?!type )[^;]*? from "([^"]+)"/gm)
      .filter((target) =>
        /\/lazy\/(?!dom\.ts)|^(@codemirror|@lezer|highlight|emoji|@threadline\/markdown\/github)/.test(target),
      )
      .map((target) => `${relative(".", path)} > ${target}`),
  );
  expect(crossings).toEqual([]);
});

function captured(text: string, pattern: RegExp) {
  return [...text.matchAll(pattern)].map(([, group]) => group);
}

function cyclesIn(files: SourceFile[]) {
  const targetsOf = new Map(files.map(({ path, targets }) => [path, targets.filter((each) => each.startsWith("."))]));
  const visited = new Set<string>();
  const cycles: string[] = [];

  function visit(path: string, trail: string[]) {
    if (trail.includes(path)) {
      cycles.push([...trail.slice(trail.indexOf(path)), path].map((each) => relative(".", each)).join(" > "));
    }
    if (visited.has(path)) return;
    visited.add(path);
    for (const target of targetsOf.get(path) ?? []) visit(resolve(dirname(path), target), [...trail, path]);
  }

  for (const { path } of files) visit(path, []);
  return cycles;
}
