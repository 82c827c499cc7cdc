import type { Env, StateInline, Token } from "markdown-it";
import { isInsideUrl, splitsCompound } from "./boundaries.ts";
import { candidatesAt } from "./candidates.ts";

export interface MentionEnv extends Env {
  /** The display name of a known subject. */
  nameOf(subject: string): string | undefined;
}

/**
 * Reads `@subject` from the raw source, before emphasis can take the underscores of a subject.
 * The token's content is what a reader sees.
 */
export function mentionRule(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  // The parser is silent only while it looks for the end of link text, which holds no mentions.
  if (src[pos] !== "@" || silent || state.linkLevel > 0) return false;
  const { nameOf } = state.env as MentionEnv;
  const subject = candidatesAt(src, pos).findLast((candidate) => {
    const end = pos + 1 + candidate.length;
    return end <= state.posMax && nameOf(candidate) !== undefined && !splitsCompound(src, end);
  });
  if (subject === undefined || isInsideUrl(src, pos)) return false;

  const token = state.push("mention", "span", 0);
  token.info = subject;
  token.content = `@${nameOf(subject)}`;
  state.pos += 1 + subject.length;
  return true;
}

export function subjectOf(mention: Token): string {
  return mention.info;
}
