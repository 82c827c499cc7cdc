import { type Comment, fileNamesOf, foldKeepingCase } from "@threadline/domain";
import { visibleText } from "@threadline/markdown";
import { MENTION_SIGN, mentionTerm } from "./patterns.ts";
import { BREAK, type Token, tokensOf } from "./tokens.ts";
import { closedUp, partsOf, startsAndEndsOf } from "./word-parts.ts";

/**
 * What a comment is found by, with a space around each term. The text comes in its order, so that a phrase is a
 * substring. A mention is there as its subject, because names change and are erased.
 */
export function termsOf(comment: Comment): string {
  const { body, mentions = [], mentionedGroups = [], hiddenMentions = [], attachments, anchor } = comment;
  // A hidden one stays as it was typed, or its author could tell it by the words that find it.
  const ids = [...mentions, ...mentionedGroups].filter((id) => !hiddenMentions.includes(id));
  const visible = visibleText(body, new Map(ids.map((id) => [id, id])));
  const texts = [visible.text, ...visible.addresses, ...fileNamesOf({ attachments })];
  if (anchor?.kind === "text") texts.push(anchor.quote);
  const [tokens = [], ...others] = sequencesIn(foldKeepingCase(texts.join("\n")));
  const sequences = new Set([tokens, ...others].map((sequence) => sequence.map(({ term }) => term).join(" ")));
  const shown = [...visible.mentions, ...hiddenMentions].map((id) =>
    mentionTerm({ id, isGroup: mentionedGroups.includes(id) }),
  );
  const unordered = [...pairsIn(tokens), ...shown, ...(shown.length > 0 ? [MENTION_SIGN] : [])].join(" ");
  return ` ${[...sequences, unordered].filter(Boolean).join(` ${BREAK} `) || BREAK} `;
}

/** The text's own tokens, and then the other ways to read its words. */
export function sequencesIn(text: string): Token[][] {
  const tokens = tokensOf(text);
  const sequences = [tokens];
  for (const [index, token] of tokens.entries()) {
    const compound = closedUp(text, token, tokens[index + 1]);
    if (compound) sequences.push([compound]);
    const parts = partsOf(text, token);
    if (parts.length > 0) sequences.push(parts, ...startsAndEndsOf(text, parts).map((end) => [end]));
  }
  return sequences;
}

/** In unspaced scripts, one character is too common to narrow a search. */
function pairsIn(tokens: Token[]): Set<string> {
  const pairs = new Set<string>();
  for (const [index, { kind, term }] of tokens.entries()) {
    const next = tokens[index + 1];
    if (kind === "unspaced" && next?.kind === "unspaced") pairs.add(term + next.term);
  }
  return pairs;
}
