import type { Env, Token } from "markdown-it";
import { withinCost } from "./cost.ts";
import { markdown } from "./markdown.ts";
import { envNaming } from "./mention-rule.ts";
import { ENOUGH, oneLine, shorten } from "./one-line.ts";
import { plainText } from "./plain-text.ts";

export const MAY_BE_MARKDOWN = /[\\`*_~[<>&|#@＠]|^[ \t]*(?:[-+=]|\d+[.)])/m;
// An inbox makes a hundred previews at once, so each parses only the start of its text.
const PARSED_LENGTH = 1_000;
const LONG_ADDRESS = /(\]\([^\s()]{150})[^\s()]+/g;
const DEFINITION = /^\[[^[\]\n]{1,50}\]: +(?=https?:|mailto:|[#?/]|\.\.?\/)/gm;
const MAX_DEFINITIONS = 10;

/** One line of plain text, of at most 140 code points. `names` maps each mentioned subject to its display name. */
export function previewOf(source: string, names: ReadonlyMap<string, string>, fileNames: string[] = []): string {
  if (source === "") return shortLine(fileNames.join(", "));
  if (!MAY_BE_MARKDOWN.test(source)) return shortLine(source);
  const env = envNaming(names);
  const { start, isCut } = startOf(source);
  const text = withinCost(start, env, (metered) => openingText(start, metered));
  if (text === undefined) return shortLine(source);
  return shorten(isCut ? `${text}…` : text);
}

export function shortLine(text: string): string {
  return shorten(oneLine(text));
}

/** The start of a text, after the definitions of links that it may need from the rest. */
function startOf(source: string): { start: string; isCut: boolean } {
  const text = source.length > PARSED_LENGTH ? source.replace(LONG_ADDRESS, "$1") : source;
  if (text.length <= PARSED_LENGTH) return { start: text, isCut: false };
  const labels = text.slice(PARSED_LENGTH).match(DEFINITION)?.slice(0, MAX_DEFINITIONS) ?? [];
  const definitions = labels.map((label) => `${label.trimEnd()} http://x\n\n`).join("");
  return { start: definitions + text.slice(0, PARSED_LENGTH).replace(/\p{Cs}$/u, ""), isCut: true };
}

/** Inline parsing is the costly part, so it stops at the block that fills the preview. */
function openingText(source: string, env: Env): string {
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
