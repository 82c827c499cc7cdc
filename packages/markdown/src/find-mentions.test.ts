import fc from "fast-check";
import { expect, test } from "vitest";
import { findMentions, mentionCandidates, renderMarkdown } from "./index.ts";

const UUID = "0b9f6c1e-7a52-4d0c-9c11-3f2a8e5d7b64";
const LONGEST = "𝒶".repeat(255);
const subjects = ["ana", "bo", "cy", "auth0", "auth0|42", "ana@example.com", "a_b_c", "_x_", "张三", "Юля"];
const known = new Set([...subjects, UUID, LONGEST]);

/** As the server does it: look up the candidates, then parse. */
function mentionsIn(source: string): string[] {
  return findMentions(source, new Set(mentionCandidates(source).filter((candidate) => known.has(candidate))));
}

test.each([...known])("the whole subject %s is found", (subject) => {
  expect(mentionsIn(`Ask @${subject}.`)).toEqual([subject]);
});

test.each([
  ...["@ana,", "(@ana)", "**@ana**", "_@ana_", "~~@ana~~", "@ana's", "@ana: hi", "@ana...so", "[@ana]", "❤️@ana"],
  ...["请看@ana", "@ana请看", "@ana님", "> @ana", "- [ ] @ana", "# @ana", "@ana @ana", "[x](https://x.example),@ana"],
])("%s mentions ana", (source) => {
  expect(mentionsIn(source)).toEqual(["ana"]);
});

test.each([
  ...["mail ops@ana.example or see https://x.example/@ana", "x.example/@ana", "www.x.example/a_b/@ana", "ops@ana"],
  ...["ftp://x/@ana", "localhost:3000/@ana", "x.example?by=@ana", "\\@ana", "&#64;ana", "@Ana", "@ana\u0301"],
  ...["[@ana](https://x.example)", "![@ana](https://x.example)", "@anabel", "@ana-maria", "@ana.example", "@ana_b"],
  ...["@auth0|43", "@ana@example.org", "@ana@example.com.au"],
])("%s mentions nobody", (source) => {
  expect(mentionsIn(source)).toEqual([]);
});

test.each([
  ["`@ana`\n\n```\n@ana\n```\n\n    @ana\n\n@cy", ["cy"]],
  ["@bo/@ana", ["bo", "ana"]],
  ["@ana@example.com/@bo", ["ana@example.com", "bo"]],
  ["@张三请看@ana和@bo", ["张三", "ana", "bo"]],
  ["|@ana|x|\n|-|-|\n|@auth0\\|42|@bo|", ["ana", "auth0|42", "bo"]],
])("%j mentions %j", (source, expected) => {
  expect(mentionsIn(source)).toEqual(expected);
});

test("hostile text yields a bounded list and hides no mention that follows it", () => {
  const noise = Array.from({ length: 9_990 }, (_, i) => (i % 16 ? String.fromCodePoint(0x4e00 + i) : "@")).join("");
  for (const hostile of [noise, "@".repeat(9_990), "@a.".repeat(3_330)]) {
    expect(mentionCandidates(hostile).length).toBeLessThan(20_000);
    expect(mentionsIn(`${hostile} @bo`)).toEqual(["bo"]);
  }
});

test("candidates, mentions and highlights agree on any text", () => {
  const names = new Map(subjects.map((subject) => [subject, "Name"]));
  const piece = fc.constantFrom(
    ...subjects.map((subject) => `@${subject}`),
    ..."@ \n*_`|\\[]!.-/>请a",
    ...["\n|-|-|\n", "](https://x.example)"],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25, size: "max" }), (pieces) => {
      const source = pieces.join("");
      const highlighted = [...renderMarkdown(source, names).matchAll(/data-subject="(.*?)"/g)].map((match) => match[1]);
      expect(mentionsIn(source)).toEqual([...new Set(highlighted)]);
    }),
    { numRuns: 2_000 },
  );
});
