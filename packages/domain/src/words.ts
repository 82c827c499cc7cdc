import { fold } from "./fold.ts";

// Scripts that are written without spaces, or that join particles to their words.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;

/** Patterns for one character each, under the `v` flag. */
export const CHARACTERS = {
  spaced: `[${LETTER}--${UNSPACED}]`,
  unspaced: `[${LETTER}&&${UNSPACED}]`,
  symbol: String.raw`(?:\p{Regional_Indicator}{2}|[[\p{S}\p{Extended_Pictographic}§¶†‡‰※]--\p{ASCII}])`,
};

const RUN = new RegExp(`(${CHARACTERS.unspaced}+)|${CHARACTERS.spaced}+|${CHARACTERS.symbol}`, "gv");

const MAX_WORD_LENGTH = 64;

/** The terms by which a name can be found: its words and, in unspaced scripts, each character and each pair. */
export function nameTerms(name: string): string[] {
  return termsOf(name, (characters) => [...characters, ...pairsOf(characters)]);
}

/** A name matches what is typed if each of these starts one of its terms. */
export function typedTerms(typed: string): string[] {
  return termsOf(typed, (characters) => (characters.length === 1 ? characters : pairsOf(characters)));
}

/** A longer word is known by its start. */
export function shortened(word: string): string {
  return word.length > MAX_WORD_LENGTH ? [...word].slice(0, MAX_WORD_LENGTH).join("") : word;
}

/** `matchAll` copies its pattern, and after a full collection V8 takes 10 ms to compile one of ours again. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

function termsOf(text: string, splitUnspaced: (characters: string[]) => string[]): string[] {
  const runs = matchesOf(RUN, fold(text));
  return [...new Set(runs.flatMap(([run, unspaced]) => (unspaced ? splitUnspaced([...run]) : shortened(run))))];
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((character, index) => characters[index] + character);
}
