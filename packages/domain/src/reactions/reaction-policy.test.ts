import { expect, it } from "vitest";
import type { Comment, Reaction } from "../comments/comment.ts";
import { LIMITS } from "../limits.ts";
import { ReactionPolicy } from "./reaction-policy.ts";

it.each(["👍", "👍🏽", "❤️", "☝🏿", "🇯🇵", "1️⃣", "👩‍👩‍👧‍👦", "🏳️‍🌈", "⛹️‍♀️", "👁️‍🗨️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"])(
  "takes %s in any spelling",
  (emoji) => {
    const bare = emoji.replaceAll("\ufe0f", "");
    for (const typed of [emoji, bare, `${bare}\ufe0f`]) expect(ReactionPolicy.assertEmoji(typed)).toBe(emoji);
  },
);

it.each(["", "a", "1", "#", "👍👍", "👍 ", "🇯", "\ufe0f", "😀\u200d😀"])("refuses %j", (typed) => {
  expect(() => ReactionPolicy.assertEmoji(typed)).toThrow("exactly one emoji");
});

const people = (count: number) => Array.from({ length: count }, (_, n) => `u${n}`);
const thumbsOf = (subjects: string[]) =>
  subjects.reduce((reactions: Reaction[], subject) => ReactionPolicy.add(reactions, "👍", subject), []);
const LISTED = people(LIMITS.reactionSubjects);
const ONE_TOO_MANY = people(LIMITS.reactionSubjects + 1);

it("counts everybody, and lists only the first", () => {
  expect(thumbsOf(ONE_TOO_MANY)).toEqual([{ emoji: "👍", count: ONE_TOO_MANY.length, subjects: LISTED }]);
  expect([LISTED, ONE_TOO_MANY].flatMap(thumbsOf).map(ReactionPolicy.isCut)).toEqual([false, true]);
});

it("refuses one emoji too many, but not another person for one that is there", () => {
  const full = people(LIMITS.emojiPerComment).map((emoji) => ({ emoji, count: 1, subjects: ["ana"] }));
  expect(() => ReactionPolicy.add(full, "👍", "bo")).toThrow("one too many");
  expect(ReactionPolicy.add(full, "u0", "bo")).toEqual([
    { emoji: "u0", count: 2, subjects: ["ana", "bo"] },
    ...full.slice(1),
  ]);
});

it("drops an emoji with its last person, and leaves the others", () => {
  const reactions = ReactionPolicy.add(thumbsOf(["ana", "bo"]), "🎉", "ana");
  expect(ReactionPolicy.remove(reactions, "🎉", "ana")).toEqual(thumbsOf(["ana", "bo"]));
  expect(ReactionPolicy.remove(reactions, "👍", "ana")).toEqual([...thumbsOf(["bo"]), reactions[1]]);
});

it("refills a cut list when somebody on it leaves, and only counts down for somebody who is not", () => {
  const cut = thumbsOf(ONE_TOO_MANY);
  expect(ReactionPolicy.remove(cut, "👍", "u0", ONE_TOO_MANY)).toEqual(thumbsOf(ONE_TOO_MANY.slice(1)));
  expect(ReactionPolicy.remove(cut, "👍", ONE_TOO_MANY.at(-1) as string)).toEqual(thumbsOf(LISTED));
});

it("shows a reader on the lists that they were too late for, and on no other", () => {
  const reactions = ReactionPolicy.add(thumbsOf([...LISTED, "late"]), "🎉", "ana");
  expect(ReactionPolicy.withOwn({ reactions } as Comment, "late", ["👍"]).reactions).toEqual([
    { ...reactions[0], subjects: [...LISTED, "late"] },
    reactions[1],
  ]);
});
