import type { Token } from "markdown-it";
import { subjectOf } from "./mention-rule.ts";

/** What a reader sees of inline tokens, without their formatting. */
export function plainText(tokens: readonly Token[]): string {
  return tokens.map(textOf).join("");
}

function textOf(token: Token): string {
  if (token.type === "image") return (token.children ?? []).map(altTextOf).join("");
  if (token.children) return plainText(token.children);
  return token.tag === "br" ? " " : token.content;
}

/** An image's description becomes link text, where "@" mentions nobody. */
function altTextOf(token: Token): string {
  return token.type === "mention" ? `@${subjectOf(token)}` : textOf(token);
}
