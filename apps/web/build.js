// Bundles what the server hands to browsers into dist/public.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = join(here, "dist/public");

// Minifiers leave template literals alone. Their spacing is much of what the stylesheets weigh.
const withoutSpacing = {
  name: "without-spacing",
  setup(bundler) {
    bundler.onLoad({ filter: /packages[\\/]elements[\\/]src/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace(/^ +/gm, "")
        .replace(/\bcss`[^`]*`/g, (sheet) =>
          sheet
            .replace(/\/\*.*?\*\/\s*/g, "")
            .replace(/ (?=\{)|(?<=[{};:,])\s+/g, "")
            .replace(/;(?=\})|(?<=[ :,(])0(?=\.\d)/g, ""),
        ),
      loader: "ts",
    }));
  },
};

// No picker offers skin tones, which are much of the list.
const withoutSkinTones = {
  name: "without-skin-tones",
  setup(bundler) {
    bundler.onLoad({ filter: /emoji-picker-element-data.*\.json$/ }, ({ path }) => ({
      contents: JSON.stringify(JSON.parse(readFileSync(path, "utf8")).map(({ skins, order, ...emoji }) => emoji)),
      loader: "json",
    }));
  },
};

// No bundler can tell that comments use none of these parts of markdown-it. GitHub's text has a whole copy.
const IDLE_PARTS = [
  // Rules that are off, and what the ones for HTML look for.
  [/("(?:linkify|replacements|smartquotes|html_block|html_inline)",\s+)[\w$]+(?=[,\]])/g, "$1() => false"],
  [/^var html_blocks_default = .*?^var HTML_SEQUENCES = .*?^\];/ms, ""],
  // Libraries that it offers to plugins.
  [/^var lib = \{.*?^\};/ms, "var lib;"],
  // The other presets, and two methods that our parser replaces.
  [/^\tzero: \{.*?^\};/ms, "};"],
  [/^\tnormalizeLink(?:Text)?\(url\) \{.*?^\t\}/gms, ""],
];

const withoutIdleParts = {
  name: "without-idle-parts",
  setup(bundler) {
    bundler.onLoad({ filter: /markdown-it\.mjs$/ }, ({ path }) => ({
      contents: IDLE_PARTS.reduce((code, [part, left]) => code.replace(part, left), readFileSync(path, "utf8")),
    }));
  },
};

const replacing = (filter, file) => ({
  name: file,
  setup: (bundler) => bundler.onResolve({ filter }, () => ({ path: join(here, file) })),
});
const withoutUnused = replacing(/^(mdurl|punycode\.js|linkify-it)$/, "src/unused.ts");
const pageEntities = replacing(/^entities$/, "src/entities.ts");

const chunks = new Map();

async function writeChunk(source) {
  const code = await bundle(source, "./");
  const name = `${basename(source, ".ts")}-${createHash("sha256").update(code).digest("hex").slice(0, 8)}.js`;
  writeFileSync(join(outdir, "chunks", name), code);
  return name;
}

// Each `import()` is built apart, because what two files shared would be one more to fetch before the first paint.
const chunksApart = (pathToChunks) => ({
  name: "chunks-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const source = join(resolveDir, path);
      if (!chunks.has(source)) chunks.set(source, writeChunk(source));
      return { path: pathToChunks + (await chunks.get(source)), external: true };
    });
  },
});

async function bundle(source, pathToChunks, plugins = []) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: [source],
    conditions: ["threadline-source"],
    plugins: [withoutSpacing, withoutSkinTones, chunksApart(pathToChunks), withoutUnused, ...plugins],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  // A browser may remember that a module failed to load, and ask again only under another address.
  return outputFiles[0].text.replace(/\bimport\(("\.[^"]+")\)/g, '$&.catch(()=>import($1+"#"+Date.now()))');
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(join(outdir, "chunks"), { recursive: true });
// The page's entities are read through Lit, which a chunk may not hold a second copy of.
const bundleEntry = (source) => bundle(source, "./chunks/", [pageEntities, withoutIdleParts]);
writeFileSync(join(outdir, "elements.js"), await bundleEntry("../../packages/elements/src/index.ts"));
writeFileSync(join(outdir, "app.js"), await bundleEntry("src/main.ts"));

cpSync(join(here, "public"), outdir, { recursive: true });
const swaggerUi = dirname(createRequire(import.meta.url).resolve("@fastify/swagger-ui/package.json"));
for (const file of ["swagger-ui-bundle.js", "swagger-ui.css"])
  cpSync(join(swaggerUi, "static", file), join(outdir, file));

for (const file of readdirSync(outdir, { recursive: true }).filter((name) => /\.(js|css)$/.test(name))) {
  writeFileSync(join(outdir, `${file}.gz`), gzipSync(readFileSync(join(outdir, file)), { level: 9 }));
}
