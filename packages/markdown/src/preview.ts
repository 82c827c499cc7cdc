import type { Token } from "markdown-it";
import { markdown } from "./markdown.ts";
import type { MentionEnv } from "./mention-rule.ts";
import { plainText } from "./plain-text.ts";

const MAX_CODE_POINTS = 140;
// A code point takes at most two UTF-16 units, so text of this length is certain to be cut.
const ENOUGH = 2 * (MAX_CODE_POINTS + 2);
const MAY_BE_MARKDOWN = /[\\`*_~[<>&|#@%]|xn--|^[ \t]*(?:[-+=]|\d+[.)])/m;
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** One line of plain text, of at most 140 code points. `names` maps each mentioned subject to its display name. */
export function previewOf(source: string, names: ReadonlyMap<string, string>): string {
  return shorten(MAY_BE_MARKDOWN.test(source) ? openingText(source, names) : oneLine(source));
}

/** Inline parsing is the costly part, so it stops at the block that fills the preview. */
function openingText(source: string, names: ReadonlyMap<string, string>): string {
  const env: MentionEnv = { nameOf: (subject) => names.get(subject) };
  const blocks: Token[] = [];
  markdown.block.parse(source.replace(/\r\n?/g, "\n"), markdown, env, blocks);
  let text = "";
  for (const { type, content } of blocks) {
    if (content === "") continue;
    text = oneLine(`${text} ${type === "inline" ? plainText(markdown.parseInline(content, env)) : content}`);
    if (text.length >= ENOUGH) break;
  }
  return text;
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ").trim();
}

function shorten(text: string): string {
  const codePoints = [...text.slice(0, ENOUGH)];
  if (codePoints.length <= MAX_CODE_POINTS) return text;
  // The ellipsis replaces the last code point that fits, and with it the rest of its cluster.
  const head = codePoints.slice(0, MAX_CODE_POINTS).join("");
  const cut = graphemes.segment(head).containing(head.length - 1)?.index;
  return `${head.slice(0, cut).trimEnd()}…`;
}
