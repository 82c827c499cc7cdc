import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { plainText } from "./plain-text.ts";

// Tested after entities and escapes are decoded, so no spelling of another scheme gets through.
const SAFE_URL = /^(?:https?:\/\/|mailto:)/i;

export function safeLinks(md: MarkdownIt): void {
  md.validateLink = (url) => SAFE_URL.test(url);
  // Bare domains stay text, or every `README.md` and `main.py` would be a link.
  md.linkify.add("www.", {
    validate: (text, pos, linkify) => Math.max(0, linkify.testSchemaAt(`//${text.slice(pos)}`, "http:", 0) - 2),
    normalize: (match) => {
      match.url = `http://${match.url}`;
    },
  });
  md.core.ruler.push("images_to_links", imagesToLinks);
}

/** Loading an image would tell its host who reads the comment, and when. */
function imagesToLinks(state: StateCore): void {
  for (const block of state.tokens) {
    let openLinks = 0;
    block.children &&= block.children.flatMap((token) => {
      if (token.tag === "a") openLinks += token.nesting;
      return token.type === "image" ? imageAsLink(state, token, openLinks > 0) : token;
    });
  }
}

function imageAsLink(state: StateCore, image: Token, insideLink: boolean): Token[] {
  const url = String(image.attrGet("src"));
  const label = new state.Token("text", "", 0);
  label.content = plainText([image]).trim() || url;
  if (insideLink) return [label];
  const open = new state.Token("link_open", "a", 1);
  open.attrSet("href", url);
  return [open, label, new state.Token("link_close", "a", -1)];
}
