// Scripts that are written without spaces, or that join particles to their words.
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const EMOJI = String.raw`\p{Extended_Pictographic}|\p{Regional_Indicator}{2}`;
const RUN = new RegExp(`([${LETTER}&&[${UNSPACED}]]+)|[${LETTER}--[${UNSPACED}]]+|${EMOJI}`, "gv");

// Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and invisible characters. Other marks, such as
// Devanagari's vowels and the Japanese voicing mark, make a different word.
// biome-ignore lint/suspicious/noMisleadingCharacterClass: it is meant to match the marks alone
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\ufe00-\ufe0f\p{Cf}]/gu;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

const MAX_WORD_LENGTH = 64;

/** Spells text so that case, accents and character width make no difference. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

/** The terms by which a text can be found: its words and, in unspaced scripts, each character and each pair. */
export function indexTerms(text: string): string[] {
  return termsOf(text, (characters) => [...characters, ...pairsOf(characters)]);
}

/** A text matches a query if it has all of the query's terms. */
export function queryTerms(query: string): string[] {
  return termsOf(query, (characters) => (characters.length === 1 ? characters : pairsOf(characters)));
}

function termsOf(text: string, splitUnspaced: (characters: string[]) => string[]): string[] {
  const terms = new Set<string>();
  if (isAscii(text)) {
    for (const word of text.toLowerCase().match(/[a-z0-9]+/g) ?? []) terms.add(shortened(word));
  } else {
    for (const [run, unspaced] of fold(text).matchAll(RUN)) {
      for (const term of unspaced ? splitUnspaced([...run]) : [shortened(run)]) terms.add(term);
    }
  }
  // Whole as well as in parts, so that a search for 95.0 does not find 0.95.
  for (const number of text.match(/(?<!\d)\d+(?:\.\d+)+/g) ?? []) terms.add(shortened(number));
  return [...terms];
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((character, index) => characters[index] + character);
}

function shortened(word: string): string {
  return word.length > MAX_WORD_LENGTH ? [...word].slice(0, MAX_WORD_LENGTH).join("") : word;
}

function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}
