import type { Pattern, TextQuery } from "@threadline/application";
import { CHARACTERS, foldKeepingCase, matchesOf } from "@threadline/domain";
import { MIN_PREFIX_LENGTH } from "./patterns.ts";
import { type Token, tokensOf } from "./tokens.ts";
import { formsOf } from "./word-forms.ts";
import { closedUp, partsOf } from "./word-parts.ts";

const QUOTES = '"“”„«»「」『』';
// A quotation mark within a word, or one without its pair, starts no phrase.
const CHUNK = new RegExp(`(?<!${CHARACTERS.spaced})[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]|[^ ][^ “„«「『]*`, "gv");
// A longer query is pasted text, whose words are as they were written.
const MAX_WORDS_WITH_FORMS = 12;

interface Words {
  text: string;
  tokens: Token[];
  isQuoted: boolean;
}

export function parseQuery(q: string): TextQuery {
  const all = matchesOf(CHUNK, foldKeepingCase(q).replace(/\s+/g, " ")).flatMap(([chunk, phrase]): Words[] => {
    const text = phrase ?? chunk;
    const tokens = tokensOf(text);
    const runs = phrase === undefined ? runsOf(tokens) : [tokens];
    return runs.filter((run) => run.length > 0).map((run) => ({ text, tokens: run, isQuoted: phrase !== undefined }));
  });
  const clauses = all.map((words, index) => patternsFor(words, index === all.length - 1, all.length));
  return [...new Map(clauses.map((clause) => [JSON.stringify(clause), clause])).values()];
}

/** Those who write without spaces put none around a foreign word either. */
function runsOf(tokens: Token[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    const kinds = [runs.at(-1)?.at(-1)?.kind, token.kind];
    if (token.kind === "break" || (kinds.includes("word") && kinds.includes("unspaced"))) runs.push([]);
    if (token.kind !== "break") runs.at(-1)?.push(token);
  }
  return runs;
}

function patternsFor({ text, tokens, isQuoted }: Words, isLast: boolean, count: number): Pattern[] {
  if (isQuoted) return [{ terms: tokens.map(({ term }) => term) }];
  const last = tokens.at(-1) as Token;
  const mayBePrefix = isLast || text[last.end] === "*";
  const patterns = asWritten(tokens, mayBePrefix);
  // A joined name is as it is written, but words with a hyphen between them are still words.
  if (count <= MAX_WORDS_WITH_FORMS && tokens.every(({ kind }) => kind === "word")) {
    const isCovered = (form: string): boolean =>
      patterns[0]?.isPrefix ? form.startsWith(last.term) : form === last.term;
    const before = tokens.slice(0, -1).map(({ term }) => term);
    for (const form of formsOf(last.term)) if (!isCovered(form)) patterns.push({ terms: [...before, form] });
  }
  return [...patterns, ...otherSpellings(text, tokens).flatMap((each) => asWritten(each, mayBePrefix))];
}

function otherSpellings(text: string, [first, second, ...rest]: Token[]): Token[][] {
  if (!first || rest.length > 0) return [];
  if (second) {
    const compound = closedUp(text, first, second);
    return compound ? [[compound]] : [];
  }
  const parts = partsOf(text, first);
  if (/^v\d+\.\d/.test(first.term)) return [parts.slice(1)];
  // Otherwise S3 would find "it's 3".
  return /^\p{L}$/u.test(parts[0]?.term ?? "") ? [] : [parts];
}

function asWritten(tokens: Token[], mayBePrefix: boolean): Pattern[] {
  const terms = tokens.map(({ term }) => term);
  const last = tokens.at(-1);
  if (last?.kind !== "word") return last ? [{ terms }] : [];
  const isJoined = tokens.length > 2 && tokens.at(-2)?.kind === "joiner";
  const isVersion = /\.\d+$/.test(last.term);
  if (mayBePrefix && !isVersion && (isJoined || [...last.term].length >= MIN_PREFIX_LENGTH)) {
    return [{ terms, isPrefix: true }];
  }
  // A version goes on by whole numbers: 3.1 is the start of 3.1.4, and not of 3.12.
  if (/\d$/.test(last.term)) return [{ terms }, { terms: terms.with(-1, `${last.term}.`), isPrefix: true }];
  return [{ terms }];
}
