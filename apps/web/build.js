// Bundles what the server hands to browsers into dist/public.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { minifySync } from "rolldown/utils";
import { linkChunks } from "./link-chunks.js";

const here = import.meta.dirname;
const outdir = join(here, "dist/public");

const rewriting = (id, rewrite) => ({ name: String(id), transform: { filter: { id }, handler: rewrite } });

// Minifiers leave template literals alone. Their spacing is much of what the stylesheets weigh.
const withoutSpacing = rewriting(/packages[\\/]elements[\\/]src/, (code) =>
  code.replace(/^ +/gm, "").replace(/\bcss`[^`]*`/g, (sheet) =>
    sheet
      .replace(/\/\*.*?\*\/\s*/g, "")
      .replace(/ (?=\{)|(?<=[{};:,])\s+/g, "")
      .replace(/;(?=\})|(?<=[ :,(])0(?=\.\d)/g, ""),
  ),
);

// No picker offers skin tones, which are much of the list.
const withoutSkinTones = rewriting(/emoji-picker-element-data.*\.json$/, (json) =>
  JSON.stringify(JSON.parse(json).map(({ skins, order, ...emoji }) => emoji)),
);

const replacing = (id, file) => ({ name: file, resolveId: { filter: { id }, handler: () => join(here, file) } });
const withoutUnused = replacing(/^(mdurl|punycode\.js|linkify-it)$/, "src/unused.ts");
const pageEntities = replacing(/^entities$/, "src/entities.ts");
const pageUnicode = replacing(/^uc\.micro$/, "src/unicode-classes.ts");

const linker = minifySync("link-chunks.js", String(linkChunks)).code;

// Rolldown writes CommonJS, and these make each file a module that `linkChunks` can join to the others.
const asLinkedModules = (publicNames) => ({
  postBanner: ({ isEntry, imports }) =>
    isEntry
      ? "const shared={};((require,exports)=>{"
      : `export const needs=${JSON.stringify(imports)};export function run(require,exports){`,
  postFooter: ({ isEntry, fileName }) =>
    isEntry ? `})((${linker})("${fileName}",shared),shared);export const {${publicNames}}=shared;` : ";return exports}",
});

function bundle(name, source, publicNames = []) {
  return build({
    cwd: here,
    input: { [name]: source },
    platform: "browser",
    resolve: { conditionNames: ["threadline-source", "browser", "import", "default"] },
    transform: { target: "es2022" },
    // markdown-it names parts of `mdurl` that `unused.ts` leaves out.
    checks: { importIsUndefined: false },
    // What a chunk shares with the entry stays in the entry, so the first paint needs one file.
    preserveEntrySignatures: "allow-extension",
    plugins: [withoutSpacing, withoutSkinTones, withoutUnused, pageEntities, pageUnicode],
    output: {
      dir: outdir,
      format: "cjs",
      chunkFileNames: "chunks/[name]-[hash].js",
      hashCharacters: "hex",
      minify: true,
      minifyInternalExports: true,
      comments: false,
      generatedCode: { symbols: false },
      ...asLinkedModules(publicNames),
    },
  });
}

rmSync(outdir, { recursive: true, force: true });
await bundle("elements", "../../packages/elements/src/index.ts", [
  "defaultStrings",
  ...["Annotations", "Composer", "Count", "Inbox", "Presence", "Provider", "Thread", "Threads", "Timeline"].map(
    (name) => `Threadline${name}`,
  ),
]);
await bundle("app", "src/main.ts");

cpSync(join(here, "public"), outdir, { recursive: true });
const swaggerUi = dirname(createRequire(import.meta.url).resolve("@fastify/swagger-ui/package.json"));
for (const file of ["swagger-ui-bundle.js", "swagger-ui.css"])
  cpSync(join(swaggerUi, "static", file), join(outdir, file));

for (const file of readdirSync(outdir, { recursive: true }).filter((name) => /\.(js|css)$/.test(name))) {
  writeFileSync(join(outdir, `${file}.gz`), gzipSync(readFileSync(join(outdir, file)), { level: 9 }));
}
